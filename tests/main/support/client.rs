//! Calls the API, and keeps every reply so that a test can search them all.
//!
//! A `line` is a method and a path, such as `GET /me`. Paths are under `/api/v1`, but for those
//! of [`Client::raw`], which start at the root.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    sync::{Arc, Mutex},
};

use super::{Answer, Events, Json, Live, Value, block_on};

const ENDLESS_ROUTES: [&str; 1] = ["/api/v1/activity"];

#[derive(Clone)]
pub struct Client {
    pub url: String,
    /// Sent as a bearer token, unless it is empty.
    pub token: String,
    /// A session's `name=value`, unless it is empty.
    pub cookie: String,
    /// Every reply to this client and to those made from it.
    pub transcript: Arc<Mutex<Vec<u8>>>,
    http: reqwest::Client,
}

async fn exchange(request: reqwest::RequestBuilder) -> reqwest::Result<Answer> {
    let response = request.send().await?;
    let mut answer = Answer {
        status: response.status().as_u16(),
        headers: response.headers().clone(),
        body: Vec::new(),
    };

    // A stream that follows changes has no end.
    if !ENDLESS_ROUTES.contains(&response.url().path()) || answer.status != 200 {
        answer.body = response.bytes().await?.into();
    }
    Ok(answer)
}

fn under_api(line: &str) -> String {
    line.replacen(' ', " /api/v1", 1)
}

impl Client {
    pub fn new(url: &str, token: &str) -> Self {
        let builder = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .pool_max_idle_per_host(0);
        Self {
            url: url.into(),
            token: token.into(),
            cookie: String::new(),
            transcript: Arc::default(),
            // The runtime installs the TLS provider, which building needs.
            http: block_on(async { builder.build().unwrap() }),
        }
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self {
            token: token.into(),
            cookie: String::new(),
            ..self.clone()
        }
    }

    /// A browser that has signed in with this.
    #[track_caller]
    pub fn signed_in(&self, credential: Value) -> Self {
        let session = self
            .anonymous()
            .answer("POST /sessions", credential.to_string());
        assert_eq!(session.status, 201, "{}", session.text());

        Self {
            cookie: session.cookie().into(),
            ..self.anonymous()
        }
    }

    pub fn anonymous(&self) -> Self {
        self.with_token("")
    }

    pub fn try_raw(
        &self,
        line: &str,
        headers: &[(&str, &str)],
        body: impl Into<Vec<u8>>,
    ) -> reqwest::Result<Answer> {
        let (method, path) = line.split_once(' ').unwrap();
        let url = format!("{}{path}", self.url);
        let mut request = self.http.request(method.parse().unwrap(), url);
        if !self.token.is_empty() {
            request = request.bearer_auth(&self.token);
        }
        if !self.cookie.is_empty() {
            request = request.header("Cookie", &self.cookie);
        }
        for (name, value) in headers {
            request = request.header(*name, *value);
        }

        let answer = block_on(exchange(request.body(body.into())))?;

        let mut transcript = self.transcript.lock().unwrap();
        transcript.extend(format!("{:?}", answer.headers).bytes());
        transcript.extend(&answer.body);
        Ok(answer)
    }

    #[track_caller]
    pub fn raw(&self, line: &str, headers: &[(&str, &str)], body: impl Into<Vec<u8>>) -> Answer {
        self.try_raw(line, headers, body).unwrap()
    }

    /// The head of an answer, whose body is yet to be read. The path starts at the root.
    #[track_caller]
    pub fn open(&self, path: &str) -> reqwest::Response {
        let request = self.http.get(format!("{}{path}", self.url));
        block_on(async { request.bearer_auth(&self.token).send().await }).unwrap()
    }

    /// The status line of a call whose path no library has tidied.
    pub fn status_as_typed(&self, line: &str) -> String {
        let mut lines = BufReader::new(self.begin_as_typed(line)).lines();
        lines.next().unwrap().unwrap()
    }

    pub fn begin_as_typed(&self, line: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        let token = &self.token;
        let head = format!("{line} HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer {token}\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    /// The answer to a call, whatever its status.
    #[track_caller]
    pub fn answer(&self, line: &str, body: impl Into<Vec<u8>>) -> Answer {
        self.raw(&under_api(line), &[], body)
    }

    /// The JSON of a call that must answer with `status`. A null `body` sends none.
    #[track_caller]
    pub fn call(&self, line: &str, body: Value, status: u16) -> Value {
        let body = match body {
            Value::Null => String::new(),
            body => body.to_string(),
        };
        let headers = [("Content-Type", "application/json")];
        let answer = self.raw(&under_api(line), &headers, body);
        assert_eq!(answer.status, status, "{line}: {:.500}", answer.text());
        answer.json()
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.call(&format!("GET {path}"), Value::Null, 200)
    }

    /// Opens an event stream.
    #[track_caller]
    pub fn follow(&self, path: &str, headers: &[(&str, &str)]) -> Events {
        let mut request = self.http.get(format!("{}/api/v1{path}", self.url));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        self.open_events(request)
    }

    /// Executes a request, and follows its events.
    #[track_caller]
    pub fn execute_live(&self, request: &str, call: Value) -> Live {
        let url = format!("{}/api/v1/requests/{request}/execute", self.url);
        let mut events = self.open_events(self.http.post(url).body(call.to_string()));
        let id = events.expect("started").id();
        Live { id, events }
    }

    #[track_caller]
    fn open_events(&self, request: reqwest::RequestBuilder) -> Events {
        let request = request
            .bearer_auth(&self.token)
            .header("Accept", "text/event-stream");

        let response = block_on(async { request.send().await }).unwrap();
        assert_eq!(response.headers()["Content-Type"], "text/event-stream");
        Events {
            response,
            unread: Vec::new(),
            transcript: self.transcript.clone(),
        }
    }

    /// A reply that need not be JSON.
    #[track_caller]
    pub fn download(&self, path: &str) -> Answer {
        let answer = self.answer(&format!("GET {path}"), "");
        assert_eq!(answer.status, 200, "GET {path}: {:.500}", answer.text());
        answer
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

    /// The `detail` of the problem that a call must answer with.
    #[track_caller]
    pub fn refused(&self, line: &str, body: Value, status: u16) -> String {
        self.call(line, body, status)["detail"].str().to_owned()
    }
}
