//! Requests, folders and the collection itself.

use serde::Deserialize;

use super::{
    Auth, Body, Choice, Config, Entry, Extensions, Flag, GraphqlBody, Message, Prose, Variable,
};

/// A request, a folder or a collection. Each kind leaves the others' members empty.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Item {
    pub info: Info,
    pub docs: Prose,

    pub http: Option<Call<Body>>,
    pub graphql: Option<Call<GraphqlBody>>,
    pub websocket: Option<Call<Message>>,
    pub runtime: Runtime,
    pub settings: Option<Settings>,
    pub examples: Vec<Example>,

    /// What a folder or the collection gives to the requests in it.
    pub request: Runtime,
    pub items: Vec<Item>,

    pub config: Config,
    pub extensions: Extensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Info {
    pub name: String,
    /// Such as `http`, `graphql`, `websocket`, `grpc` or `folder`.
    #[serde(rename = "type")]
    pub kind: String,
    pub seq: String,
    pub description: Prose,
    pub tags: Vec<String>,
}

/// What a request sends.
#[derive(Deserialize)]
pub struct Call<B> {
    #[serde(default)]
    pub method: String,
    #[serde(default)]
    pub url: String,
    #[serde(default)]
    pub params: Vec<Entry>,
    #[serde(default)]
    pub headers: Vec<Entry>,
    #[serde(default = "Choice::default", alias = "message")]
    pub body: Choice<B>,
    pub auth: Option<Auth>,
}

/// What happens around a send.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Runtime {
    pub headers: Vec<Entry>,
    pub auth: Option<Auth>,
    pub variables: Vec<Variable>,
    pub scripts: Vec<Script>,
    pub assertions: Vec<Assertion>,
    pub actions: Vec<Action>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Script {
    /// Such as `before-request`, `after-response` or `tests`.
    #[serde(rename = "type")]
    pub kind: String,
    pub code: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Assertion {
    pub expression: String,
    pub operator: String,
    pub value: String,
    pub disabled: Flag,
}

/// Bruno has only one kind: it sets a variable after the response.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Action {
    pub phase: String,
    pub selector: Selector,
    pub variable: Target,
    pub disabled: Flag,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Selector {
    pub expression: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Target {
    pub name: String,
}

/// A number or a flag may also be `inherit`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub encode_url: String,
    pub timeout: String,
    pub follow_redirects: String,
    pub max_redirects: String,
    pub omit_headers: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Example {
    pub name: String,
    pub response: Option<ExampleResponse>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ExampleResponse {
    pub status: String,
    pub headers: Vec<Entry>,
    pub body: ExampleBody,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ExampleBody {
    /// Text, unless Bruno saved the response as it had parsed it.
    pub data: serde_json::Value,
}

impl Item {
    /// Its kind. A file that was written by hand may show that only by its members.
    pub fn kind(&self) -> &str {
        match self.info.kind.as_str() {
            "" if self.http.is_some() => "http",
            "" if self.graphql.is_some() => "graphql",
            "" if self.websocket.is_some() => "websocket",
            "" if !self.items.is_empty() => "folder",
            given => given,
        }
    }
}
