//! The record of one attempt to send a request.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::notice::{Code, Notice};
use crate::model::{DateTime, Environments, Origin, ResponseView, TestResult, Timings, Uuid};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    #[serde(flatten)]
    pub header: ExecutionHeader,
    pub duration_ms: f64,
    /// `null` with no response.
    #[serde(default)]
    pub timings: Option<Timings>,
    pub outcome: Outcome,
    #[schema(required)]
    pub error: Option<Notice>,
    pub request: RequestView,
    /// A failed execution has one too, if its head had arrived.
    #[schema(required)]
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
    #[schema(required)]
    pub scripts: ScriptCounts,
    /// How many requests left for this execution beside its own: those of scripts, `auto` logins
    /// and OAuth token calls. Nothing was sent only if the outcome is `blocked` and this is 0.
    #[serde(default)]
    #[schema(required)]
    pub other_requests: usize,
    pub warnings: Vec<Notice>,
}

impl Execution {
    /// A response of any status passes, unless an assertion says otherwise.
    pub fn verdict(&self) -> Verdict {
        if self.failed_assertions() > 0 {
            Verdict::Failed
        } else if self.was_skipped() {
            Verdict::Skipped
        } else if self.outcome == Outcome::Completed {
            Verdict::Passed
        } else {
            Verdict::Failed
        }
    }

    /// The bytes of its texts that can be long.
    pub fn size(&self) -> usize {
        let request_body = self.request.body.as_ref();
        let response_body = self
            .response
            .as_ref()
            .and_then(|response| response.body.as_ref());
        let bodies = request_body.into_iter().chain(response_body);
        let console = self.console.iter().map(|line| &line.text);
        let texts = bodies.chain(console).chain(&self.request.messages);
        let of_response = self
            .response
            .iter()
            .filter_map(|response| response.messages.as_ref());
        let messages = of_response.flatten().map(|message| &message.data);
        texts.chain(messages).map(String::len).sum()
    }

    pub fn has_failed(&self) -> bool {
        self.verdict() == Verdict::Failed
    }

    pub fn was_skipped(&self) -> bool {
        self.error_code() == Some(Code::Skipped)
    }

    pub fn error_code(&self) -> Option<Code> {
        self.error.as_ref().map(|error| error.code)
    }

    pub fn failed_assertions(&self) -> usize {
        let failed = self.assertions.iter().filter(|result| !result.passed);
        failed.count()
    }
}

/// How an execution counts in a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
    Skipped,
}

/// How many scripts were started before and after the send, and how many requests they sent
/// themselves.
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
    /// The names of the folders that hold the request, outermost first.
    #[serde(default)]
    #[schema(required)]
    pub folders: Vec<String>,
    pub actor: String,
    #[schema(required)]
    pub run_id: Option<Uuid>,
    /// In a run, from 0.
    #[schema(required)]
    pub iteration: Option<u32>,
    #[serde(flatten)]
    pub environments: Environments,
    #[serde(default)]
    pub release_id: Option<Uuid>,
    /// Those that the call asked of the libraries.
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub via: Via,
    /// The gateway that it came through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gateway_id: Option<Uuid>,
    /// The approval that it waits for, or that it was sent with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<Uuid>,
    /// The account that sent it in private. Only they and the workspace's owners see it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private_to: Option<Uuid>,
    pub started_at: DateTime,
}

/// Where a request is sent from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Via {
    #[default]
    Server,
    /// The caller's own machine, through their `hushpost connect`.
    Me,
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
    #[schema(required)]
    pub body: Option<String>,
    /// The saved messages of a WebSocket request. They are not in lists.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Header {
    pub name: String,
    pub value: String,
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
