//! The lines of JSON that pass between the server and a worker. sandbox/types.d.ts has the other
//! side's view of them.
//!
//! The server sends a [`Job`]. The worker then makes any number of [`Call`]s, each answered by a
//! [`Reply`], and at last says that it is [`Done`]. An empty line tells it to forget everything.

use std::borrow::Cow;

use base64::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::{
    engine::{http::Response, secrets::Secret, variables::StoredCookie},
    model::{
        Auth, Body, ConsoleLine, DateTime, Header, Request, RequestView, Row, ScriptScope,
        TestResult, TextBody, Uuid, json,
    },
};

/// Whether a call is one whose time does not count as computing. The worker asks this by name,
/// since it does not parse calls.
pub fn waits(call_name: &str) -> bool {
    matches!(call_name, "send" | "sleep")
}

#[derive(Serialize)]
pub struct Job<'a> {
    pub phase: Phase,
    pub scripts: Vec<Script<'a>>,
    pub info: Info<'a>,
    /// After the send it is left with the server until a script asks for it.
    pub request: Option<ScriptRequest<'a>>,
    pub response: Option<ScriptResponse<'a>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Pre,
    Post,
}

#[derive(Serialize)]
pub struct Script<'a> {
    /// Such as "pre-request script of Orders".
    pub name: String,
    /// The name of the project, folder or request that has it.
    pub owner: &'a str,
    pub source: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Info<'a> {
    pub request_name: &'a str,
    pub request_id: Uuid,
    pub environment_name: Option<&'a str>,
    /// Scripts are warned of what newman would do otherwise.
    pub like_postman: bool,
    pub iteration: u32,
    pub iteration_count: u32,
    /// The names of the project, the folders and the request.
    pub location: Vec<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScriptRequest<'a> {
    method: Cow<'a, str>,
    url: Cow<'a, str>,
    description: Cow<'a, str>,
    path: Vec<Row>,
    query: &'a [Row],
    headers: Cow<'a, [Row]>,
    body: Cow<'a, Body>,
    /// A body that was sent is only text, and GraphQL's looks like any other JSON.
    is_graphql: bool,
    auth: AuthType,
}

#[derive(Serialize)]
struct AuthType {
    #[serde(rename = "type")]
    kind: &'static str,
}

impl<'a> ScriptRequest<'a> {
    pub fn before_send(request: &'a Request, auth: &Auth) -> Self {
        // A script may copy the filled path into the URL, where an input must still be one segment.
        let path = request.path.iter().map(|row| Row {
            encode: row.encode || row.literal,
            ..row.clone()
        });
        Self {
            method: Cow::Borrowed(&request.method),
            url: Cow::Borrowed(&request.url),
            description: Cow::Borrowed(&request.description),
            path: path.collect(),
            query: &request.query,
            headers: Cow::Borrowed(&request.headers),
            body: Cow::Borrowed(&request.body),
            is_graphql: matches!(request.body, Body::Graphql { .. }),
            auth: AuthType { kind: auth.kind() },
        }
    }

    /// A request as it went out, with its query in its URL. Postman still lists the headers that are off.
    pub fn as_sent(view: RequestView, saved: &Request, auth: &Auth) -> Self {
        let turned_off = saved.headers.iter().filter(|row| !row.enabled).cloned();
        let sent = view
            .headers
            .into_iter()
            .map(|header| Row::new(header.name, header.value));
        let body = match view.body {
            Some(text) => Body::Text(TextBody::new(text, None)),
            None => Body::None {},
        };
        Self {
            method: view.method.into(),
            url: view.url.into(),
            description: saved.description.clone().into(),
            path: Vec::new(),
            query: &[],
            headers: turned_off.chain(sent).collect(),
            body: Cow::Owned(body),
            is_graphql: matches!(saved.body, Body::Graphql { .. }),
            auth: AuthType { kind: auth.kind() },
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScriptResponse<'a> {
    status: u16,
    reason: Cow<'a, str>,
    headers: Cow<'a, [Header]>,
    duration_ms: f64,
    size: usize,
    /// `None` leaves it with the server until a script asks for it.
    pub body: Option<Cow<'a, str>>,
    /// Only with [`Self::whole`]. See [`bytes_unless_text`].
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<String>,
}

/// The body as it came, in base64, unless its text as UTF-8 gives the same bytes.
pub fn bytes_unless_text(response: &Response) -> Option<String> {
    let body = &response.body;
    let bytes = body.visible_before_decoding().unwrap_or(body.visible());
    (bytes != response.text().as_bytes()).then(|| BASE64_STANDARD.encode(bytes))
}

impl<'a> ScriptResponse<'a> {
    pub fn without_body(response: &'a Response) -> Self {
        Self {
            status: response.status,
            reason: Cow::Borrowed(&response.reason),
            headers: Cow::Borrowed(&response.headers),
            duration_ms: response.duration_ms(),
            size: response.body.size,
            body: None,
            bytes: None,
        }
    }

    pub fn whole(response: &Response) -> ScriptResponse<'static> {
        let head = ScriptResponse::without_body(response);
        ScriptResponse {
            status: head.status,
            reason: response.reason.clone().into(),
            headers: response.headers.clone().into(),
            duration_ms: head.duration_ms,
            size: head.size,
            body: Some(response.text().into_owned().into()),
            bytes: bytes_unless_text(response),
        }
    }
}

/// A line from the worker. One that has no `done` is a [`Call`].
#[derive(Deserialize)]
pub struct WorkerLine {
    pub done: Option<Done>,
}

/// All that a script can do outside its own memory.
#[derive(Deserialize)]
#[serde(tag = "call", content = "args", rename_all = "camelCase")]
pub enum Call {
    Get {
        #[serde(rename = "store")]
        scope: ScriptScope,
        name: String,
    },
    All {
        #[serde(rename = "store")]
        scope: ScriptScope,
    },
    /// With no value, it unsets the name.
    Set {
        #[serde(rename = "store")]
        scope: ScriptScope,
        name: String,
        value: Option<Secret>,
        /// The script set something other than text, and the value is its JSON.
        #[serde(default, rename = "isJson")]
        is_json: bool,
    },
    /// Fills in the placeholders of a text.
    Replace {
        text: String,
    },
    /// The request as it was sent.
    Request {},
    /// The response's body.
    Body {},
    /// The same as bytes. See [`bytes_unless_text`].
    Bytes {},
    /// With no URL, the cookies of the request's own.
    Cookies {
        url: Option<String>,
    },
    /// With no value, it removes the cookie.
    SetCookie {
        url: String,
        name: String,
        value: Option<String>,
        /// As they follow the value in a `Set-Cookie` header.
        #[serde(default)]
        attributes: String,
    },
    Send(Box<RequestToSend>),
    Sleep {
        ms: f64,
    },
}

impl Call {
    /// See [`waits`].
    pub fn waits(&self) -> bool {
        matches!(self, Self::Send(_) | Self::Sleep { .. })
    }
}

#[derive(Deserialize)]
pub struct RequestToSend {
    pub method: String,
    pub url: String,
    pub headers: Vec<Row>,
    pub body: Body,
    pub auth: Option<Auth>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reply {
    Ok(Answer),
    /// The script gets this as an exception.
    Error(String),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Nothing,
    Value(Value),
    /// Text, or the JSON that a script or a data file gave, which may be `null`.
    Variable {
        value: Value,
    },
    Values(json::Object),
    Request(Box<ScriptRequest<'static>>),
    Response(ScriptResponse<'static>),
    Cookies(Vec<ScriptCookie>),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScriptCookie {
    name: String,
    value: String,
    domain: String,
    path: String,
    secure: bool,
    http_only: bool,
    expires: Option<DateTime>,
}

impl From<&StoredCookie> for ScriptCookie {
    fn from(stored: &StoredCookie) -> Self {
        Self {
            name: stored.name().into(),
            value: stored.value().into(),
            domain: stored.domain(),
            path: stored.path().into(),
            secure: stored.is_secure(),
            http_only: stored.is_http_only(),
            expires: stored.expires_at(),
        }
    }
}

#[derive(Default, Deserialize)]
pub struct Done {
    /// [`RequestChanges`], unless a script left something else there.
    pub request: Option<Box<RawValue>>,
    pub tests: Vec<TestResult>,
    pub console: Vec<ConsoleLine>,
    /// What `setNextRequest` was given, if it was called. That may be `null`.
    #[serde(default, deserialize_with = "json::present")]
    pub next: Option<Option<String>>,
    #[serde(default)]
    pub skip: bool,
    pub error: Option<Thrown>,
}

/// The parts of the request that scripts changed before the send.
#[derive(Deserialize)]
pub struct RequestChanges {
    pub method: Option<String>,
    pub url: Option<String>,
    pub path: Option<Vec<Row>>,
    pub query: Option<Vec<Row>>,
    pub headers: Option<Vec<Row>>,
    pub body: Option<Body>,
    pub auth: Option<Auth>,
}

#[derive(Deserialize)]
pub struct Thrown {
    /// The script's name, as the job gave it.
    pub script: String,
    pub line: Option<u32>,
    pub message: String,
}
