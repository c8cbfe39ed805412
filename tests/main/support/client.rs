//! Calls the API, and keeps every reply so that a test can search them all.

use std::sync::{Arc, Mutex};

use super::{Json, Value, block_on, json};

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: String,
    http: reqwest::Client,
    pub transcript: Arc<Mutex<Vec<u8>>>,
}

pub struct Answer {
    pub status: u16,
    pub headers: http::HeaderMap,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers
            .get(name)
            .map_or("", |value| value.to_str().unwrap())
    }
}

impl Client {
    pub fn new(url: &str, token: &str) -> Self {
        let build = || {
            reqwest::Client::builder()
                .no_proxy()
                .tls_certs_only([])
                .pool_max_idle_per_host(0)
                .build()
                .unwrap()
        };
        Self {
            url: url.into(),
            token: token.into(),
            http: block_on(async { build() }),
            transcript: Default::default(),
        }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self {
            token: token.into(),
            ..self.clone()
        }
    }

    /// `line` is a method and a path from the root, such as `GET /healthz`.
    pub fn try_raw(
        &self,
        line: &str,
        headers: &[(&str, &str)],
        body: impl Into<Vec<u8>>,
    ) -> reqwest::Result<Answer> {
        let (method, path) = line.split_once(' ').unwrap();
        let mut request = self
            .http
            .request(method.parse().unwrap(), format!("{}{path}", self.url))
            .body(body.into());
        if !self.token.is_empty() {
            request = request.bearer_auth(&self.token);
        }
        let request = headers.iter().fold(request, |request, (name, value)| {
            request.header(*name, *value)
        });
        let answer = block_on(async {
            let response = request.send().await?;
            let (status, headers) = (response.status().as_u16(), response.headers().clone());
            reqwest::Result::Ok(Answer {
                status,
                headers,
                body: response.bytes().await?.into(),
            })
        })?;
        self.transcript.lock().unwrap().extend(
            format!("{:?}", answer.headers)
                .bytes()
                .chain(answer.body.clone()),
        );
        Ok(answer)
    }

    #[track_caller]
    pub fn raw(&self, line: &str, headers: &[(&str, &str)], body: impl Into<Vec<u8>>) -> Answer {
        self.try_raw(line, headers, body).unwrap()
    }

    /// `line` is a method and a path under `/api/v1`.
    #[track_caller]
    pub fn call(&self, line: &str, body: Value, status: u16) -> Value {
        let body = if body.is_null() {
            String::new()
        } else {
            body.to_string()
        };
        let answer = self.raw(
            &line.replacen(' ', " /api/v1", 1),
            &[("Content-Type", "application/json")],
            body,
        );
        assert_eq!(answer.status, status, "{line}: {:.500}", answer.text());
        answer.json()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.call(&format!("GET {path}"), Value::Null, 200)
    }

    #[track_caller]
    pub fn items(&self, path: &str) -> Value {
        self.get(path)["items"].take()
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        self.call(&format!("POST {path}"), body, 201)
    }

    #[track_caller]
    pub fn patch(&self, path: &str, body: Value) -> Value {
        self.call(&format!("PATCH {path}"), body, 200)
    }

    #[track_caller]
    pub fn delete(&self, path: &str) {
        self.call(&format!("DELETE {path}"), Value::Null, 204);
    }

    /// Returns the problem's detail.
    #[track_caller]
    pub fn refused(&self, line: &str, body: Value, status: u16) -> String {
        self.call(line, body, status)["detail"].str().to_owned()
    }

    #[track_caller]
    pub fn define(&self, scope: &str, fields: Value) -> String {
        self.post(&format!("/scopes/{scope}/variables"), fields)
            .id()
    }

    #[track_caller]
    pub fn var(&self, scope: &str, name: &str, value: &str) -> String {
        self.define(scope, json!({"name": name, "value": value}))
    }

    #[track_caller]
    pub fn secret(&self, scope: &str, name: &str, value: &str) -> String {
        self.define(scope, json!({"name": name, "value": value, "secret": true}))
    }

    #[track_caller]
    pub fn preview(&self, request: &str, call: Value) -> Value {
        self.call(&format!("POST /requests/{request}/preview"), call, 200)
    }

    #[track_caller]
    pub fn execute(&self, request: &str, call: Value) -> Value {
        self.post(&format!("/requests/{request}/execute"), call)
    }

    #[track_caller]
    pub fn stored(&self, execution: &Value) -> Value {
        self.get(&format!("/executions/{}", execution.id()))
    }
}
