//! The errors and warnings of a preview or an execution.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Notice {
    /// Such as `unresolved_variable` or `timeout`. Later versions may add codes.
    #[schema(value_type = String)]
    pub code: Code,
    pub message: String,
    /// The variables concerned.
    pub names: Vec<String>,
}

impl Notice {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            names: Vec::new(),
        }
    }

    pub fn naming<S: Into<String>>(self, names: impl IntoIterator<Item = S>) -> Self {
        Self {
            names: names.into_iter().map(Into::into).collect(),
            ..self
        }
    }
}

/// When a request has several faults, the one listed first here is its error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    /// The execution was stopped from outside, so no other fault matters.
    Cancelled,

    // Errors that keep a request from being sent.
    /// A gateway does not pass this call on.
    NotAllowed,
    /// The caller's limits do not allow its method.
    MethodNotAllowed,
    InvalidInput,
    VariableCycle,
    VariableDepth,
    ExpansionTooLarge,
    UnresolvedVariable,
    SecretUnavailable,
    InvalidUrl,
    InvalidHeader,
    MissingFile,
    HostNotAllowed,
    ApprovalRequired,
    ConfirmationRequired,
    /// The call is to go through the caller's connector, and they have none.
    NotConnected,
    EgressDenied,
    /// A script called `pm.execution.skipRequest()`.
    Skipped,

    // Errors on the way.
    Dns,
    Connect,
    Tls,
    Protocol,
    Timeout,
    TooManyRedirects,
    Auth,
    Script,

    // Warnings.
    MistypedName,
    ShortSecret,
    HeaderIgnored,
    RedirectNotFollowed,
    CaptureFailed,
    NotStored,
    AutoCapture,
    /// A secret that the request uses has no text.
    EmptySecret,
    /// The release was made before an environment that it is used with.
    ReleaseMismatch,
    /// The request holds what looks like a credential, outside any secret.
    PlainCredential,
    /// `setNextRequest` named a request that is not in the run.
    UnknownNextRequest,
    /// A column of a run's data differs from a variable's name only in case.
    ColumnCase,
    /// A row of a run's data has fewer cells than the header row has names.
    ShortRow,
    /// A placeholder from a script stayed text, because it may not call for its secret.
    SecretWithheld,
    /// A body that could not be searched for secrets was left out.
    BodyWithheld,
    /// The environment that the request selected was deleted, and nobody has chosen since.
    EnvironmentDeleted,
    /// Nothing could use an override.
    UnusedOverride,
    /// A request that came from Postman is sent otherwise than newman would send it.
    DiffersFromPostman,
    /// A value that is pasted into a JSON body has left it invalid.
    BrokenJson,

    // Warnings of an import.
    Renamed,
    MadeSecret,
    /// What is imported into a project sends that project's shared headers.
    SharedHeaders,
    NotImported,
    /// A pull, a push or a sync left something as it was.
    NotMerged,

    /// What the command line reads a newer server's code as.
    #[serde(other)]
    Unknown,
}

/// As in JSON, such as `unresolved_variable`.
impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_of_a_later_version_can_be_read() {
        let code: Code = serde_json::from_str(r#""not_invented_yet""#).unwrap();

        assert_eq!(code, Code::Unknown);
    }
}
