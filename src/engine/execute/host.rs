//! Answers what a script asks of the server. This is all that a script can do outside its own memory.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::Execution;
use crate::{
    engine::{
        Secret,
        cookies::{self, Jar},
        resolve::{Expansion, View},
        response::Response,
    },
    model::{Auth, Request, ScriptScope, Settings, json},
};

const MOST_REQUESTS: u32 = 20;
const MOST_SLEEP: Duration = Duration::from_secs(30);

/// What the scripts of one phase have, and have used.
pub(super) struct Host<'a> {
    /// The request's, which may hold placeholders.
    url: String,
    response: Option<&'a Response>,
    requests: u32,
    slept: Duration,
}

impl<'a> Host<'a> {
    pub fn new(url: String, response: Option<&'a Response>) -> Self {
        Self {
            url,
            response,
            requests: 0,
            slept: Duration::ZERO,
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Call {
    Get {
        store: ScriptScope,
        name: String,
    },
    Set {
        store: ScriptScope,
        name: String,
        value: Option<Secret>,
    },
    All {
        store: ScriptScope,
    },
    Replace {
        text: String,
    },
    Body {},
    Cookies {
        url: Option<String>,
    },
    SetCookie {
        url: String,
        name: String,
        value: Option<String>,
    },
    Send(json::Object),
    Sleep {
        ms: f64,
    },
}

pub(super) fn response(response: &Response, with_body: bool) -> Value {
    let reason = http::StatusCode::from_u16(response.status)
        .ok()
        .and_then(|status| status.canonical_reason());
    json!({
        "status": response.status, "reason": reason.unwrap_or_default(), "headers": response.headers,
        "durationMs": response.duration_ms(), "size": response.size, "body": with_body.then(|| response.text()),
    })
}

impl Execution<'_> {
    pub(super) async fn answer(
        &mut self,
        host: &mut Host<'_>,
        name: &str,
        arguments: Value,
    ) -> Result<Value, String> {
        let call =
            json::from_deserializer(json!({name: arguments})).map_err(|error| error.to_string())?;
        match call {
            Call::Get { store, name } => self.get_variable(store, &name).await,
            Call::All { store } => Ok(self.all_variables(store)),
            Call::Set { store, name, value } => self
                .set_variable(store, &name, value, host.response.is_some())
                .map(|()| Value::Null),
            Call::Replace { text } => self.replace(&text).await.map(Into::into),
            Call::Body {} => Ok(host.response.map(Response::text).into()),
            Call::Cookies { url } => {
                let Ok(url) = self.cookie_url(url.as_ref().unwrap_or(&host.url)).await else {
                    return Ok(json!([]));
                };
                self.protect_jar_and_tokens();
                Ok(self.jar().matching(&url).iter().map(cookie).collect())
            }
            Call::SetCookie { url, name, value } => {
                let url = self.cookie_url(&url).await?;
                let mut jar = self.jar();
                jar.matching(&url)
                    .iter()
                    .filter(|it| it.name() == name)
                    .for_each(|it| jar.remove(it));
                value
                    .into_iter()
                    .for_each(|value| jar.store(&url, &format!("{name}={value}; Path=/")));
                Ok(Value::Null)
            }
            Call::Send(fields) => {
                host.requests += 1;
                if host.requests > MOST_REQUESTS {
                    return Err(format!(
                        "A script can send at most {MOST_REQUESTS} requests."
                    ));
                }
                self.send_for_script(fields).await
            }
            Call::Sleep { ms } => {
                let pause = Duration::try_from_secs_f64(ms.max(0.0) / 1e3).unwrap_or(Duration::MAX);
                host.slept = host
                    .slept
                    .saturating_add(pause.max(Duration::from_millis(1)));
                if host.slept > MOST_SLEEP {
                    return Err(format!(
                        "A script's timers can wait at most {} s in all.",
                        MOST_SLEEP.as_secs()
                    ));
                }
                tokio::time::sleep(pause).await;
                Ok(Value::Null)
            }
        }
    }

    /// Fills in placeholders, apart from those of bound secrets and of names with no value.
    async fn replace(&mut self, text: &str) -> Result<String, String> {
        loop {
            // Each call draws its generated values anew, while a variable keeps the one that it has.
            let skip = rand::random::<u32>().into();
            let (filled, findings) = self.resolve(|_, resolver, _, _| {
                let mut expansion = Expansion::new(resolver);
                expansion.drawn = skip;
                (
                    expansion.text(text).masked(View::Script),
                    expansion.findings,
                )
            });
            match findings.errors.into_iter().next() {
                Some(error) => return Err(error.message),
                None if findings.pending.is_empty() => return Ok(filled),
                None => {
                    self.engine
                        .fetch_externals(self.session, findings.pending)
                        .await
                }
            }
        }
    }

    async fn cookie_url(&mut self, typed: &str) -> Result<Url, String> {
        let text = self.replace(typed).await?;
        let text = if text.contains("://") {
            text
        } else {
            format!("http://{text}")
        };
        text.parse()
            .map_err(|_| "The cookie's URL is not valid.".into())
    }

    fn jar(&mut self) -> Jar<'_> {
        Jar {
            outputs: &mut self.session.outputs,
            keyring: &self.engine.keyring,
            environments: self.attempt.header.environments,
        }
    }

    /// Through the same plan, rules, egress and redaction as any request. It inherits no auth.
    async fn send_for_script(&mut self, fields: json::Object) -> Result<Value, String> {
        let given: Request = json::fields(fields)
            .and_then(|it: Request| it.check().map(|()| it))
            .map_err(|error| error.to_string())?;
        let Settings {
            timeout_ms,
            verify_tls,
            ..
        } = self.saved.request.fields.settings;
        let request = Request {
            settings: Settings {
                timeout_ms,
                verify_tls,
                ..Settings::default()
            },
            ..given
        };
        let auth = if request.auth == (Auth::Inherit {}) {
            &Auth::None {}
        } else {
            &request.auth
        };
        let (prepared, plan) = self.plan(&request, auth).await;
        let sent = match plan {
            Ok(plan) => self.exchange(&prepared, plan, false).await,
            Err(error) => Err(error),
        };
        let sent = sent.map_err(|error| {
            let text = format!("{}: {}", error.code, error.message);
            // A script may swallow the error, and its author should still learn of it.
            self.attempt.warnings.push(crate::model::Notice {
                message: format!("A script's request failed. {}", error.message),
                ..error
            });
            text
        })?;
        self.needles.add_uncaptured_tokens(&sent);
        Ok(response(&sent, true))
    }
}

fn cookie(cookie: &cookie_store::Cookie) -> Value {
    json!({
        "name": cookie.name(), "value": cookie.value(), "domain": cookies::domain(cookie), "path": &*cookie.path,
        "secure": cookie.secure() == Some(true), "httpOnly": cookie.http_only() == Some(true), "expires": cookies::expiry(cookie),
    })
}
