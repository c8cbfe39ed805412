//! The record of one attempt to send a request.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Environments, Notice, Origin, TestResult, Uuid};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    #[serde(flatten)]
    pub header: ExecutionHeader,
    pub duration_ms: f64,
    pub outcome: Outcome,
    pub error: Option<Notice>,
    pub request: RequestView,
    pub response: Option<ResponseView>,
    /// The variables that the request used.
    pub variables: Vec<UsedVariable>,
    /// Names only: the values are never stored.
    pub overrides: Vec<String>,
    pub outputs: Vec<SavedOutput>,
    /// Assertions, then the tests of scripts.
    pub assertions: Vec<TestResult>,
    pub console: Vec<ConsoleLine>,
    #[serde(default)]
    pub scripts: ScriptCounts,
    pub warnings: Vec<Notice>,
}

/// How many scripts were started before and after the send, and how many requests they sent themselves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct ScriptCounts {
    pub pre: usize,
    pub post: usize,
    pub requests: usize,
}

/// Which request was executed, by whom and when. Nothing here comes from a value or a response.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExecutionHeader {
    pub id: Uuid,
    pub project_id: Uuid,
    pub request_id: Uuid,
    pub request_name: String,
    pub actor: String,
    pub run_id: Option<Uuid>,
    /// In a run, from 0.
    pub iteration: Option<u32>,
    #[serde(flatten)]
    pub environments: Environments,
    pub started_at: DateTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    /// A response arrived, with any status.
    Completed,
    /// The request was not sent.
    Blocked,
    /// It went wrong on the way.
    Failed,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct RequestView {
    pub method: String,
    pub url: String,
    pub headers: Vec<Header>,
    /// `null` with no body, and in lists.
    pub body: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Header {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResponseView {
    pub status: u16,
    /// Such as `HTTP/1.1`.
    pub version: String,
    pub headers: Vec<Header>,
    /// `null` in lists.
    pub body: Option<String>,
    pub body_encoding: BodyEncoding,
    /// Bytes read, after decompression and before masking.
    pub size: usize,
    pub truncated: bool,
    pub redirects: Vec<Redirect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum BodyEncoding {
    Text,
    Base64,
}

/// A redirect that was followed, and where it led.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Redirect {
    pub status: u16,
    pub url: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct UsedVariable {
    pub name: String,
    pub secret: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct SavedOutput {
    pub name: String,
    pub value: String,
    pub secret: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ConsoleLine {
    /// Such as `log`, `warn` or `error`.
    pub level: String,
    pub text: String,
}
