//! The errors and warnings of a preview or an execution.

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
    VariableCycle,
    VariableDepth,
    ExpansionTooLarge,
    UnresolvedVariable,
    SecretUnavailable,
    InvalidUrl,
    InvalidHeader,
    MissingFile,
    HostNotAllowed,
    ConfirmationRequired,
    EgressDenied,
    /// A script called `pm.execution.skipRequest()`.
    Skipped,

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

    // Warnings of an import.
    Renamed,
    MadeSecret,
    NotImported,
}

/// As in JSON, such as `unresolved_variable`.
impl std::fmt::Display for Code {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(out)
    }
}
