//! What would be sent, and why each name has its value.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, InheritedHeader, Notice, RequestView, Uuid};

/// Strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    Override,
    Request,
    Output,
    ProjectEnvironment,
    Project,
    WorkspaceEnvironment,
    Workspace,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Origin {
    pub level: Level,
    /// `null` for an override or an output.
    #[schema(required)]
    pub scope_id: Option<Uuid>,
    #[schema(required)]
    pub scope_name: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    pub ready: bool,
    /// Give it to an execution as `expect`, and nothing is sent if the request has changed.
    pub fingerprint: String,
    pub request: RequestView,
    /// The URL is `ws://` or `wss://`.
    pub websocket: bool,
    /// What `hushpost connect --allow` needs for this URL. `null` if its host is unknown or secret.
    #[schema(required)]
    pub connect_allow: Option<String>,
    pub auth: EffectiveAuth,
    /// Those of its folders and its project, innermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited_headers: Vec<InheritedHeader>,
    /// Every name in reach, sorted.
    pub variables: Vec<Explained>,
    pub unresolved: Vec<Unresolved>,
    /// The other reasons not to send.
    pub errors: Vec<Notice>,
    pub warnings: Vec<Notice>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ScopePreview {
    pub variables: Vec<Explained>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct EffectiveAuth {
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// The folder or project that it is inherited from.
    #[schema(required)]
    pub from: Option<Origin>,
    /// The OAuth token that the caller holds for this auth.
    #[schema(required)]
    pub token: Option<HeldToken>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HeldToken {
    #[schema(required)]
    pub expires_at: Option<DateTime>,
    pub expired: bool,
    /// It came with a refresh token.
    pub renewable: bool,
}

/// A name, its value, and every definition of it.
#[derive(Debug, Serialize, ToSchema)]
pub struct Explained {
    pub name: String,
    /// `null` with no enabled definition. The text as typed when there is an `error`.
    #[schema(required)]
    pub value: Option<String>,
    pub secret: bool,
    /// It is a secret with no text.
    pub empty: bool,
    pub used: bool,
    #[schema(required)]
    pub origin: Option<Origin>,
    /// Why the value cannot be used.
    #[schema(required)]
    pub error: Option<Notice>,
    /// Strongest first.
    pub definitions: Vec<DefinitionView>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Definition)]
pub struct DefinitionView {
    #[serde(flatten)]
    pub origin: Origin,
    #[schema(required)]
    pub variable_id: Option<Uuid>,
    /// As typed, or `********`.
    pub value: String,
    pub secret: bool,
    /// It is a secret with no text.
    pub empty: bool,
    pub enabled: bool,
    pub winner: bool,
    pub tags: Vec<String>,
    /// For a library's value: the sum of its tags' weights.
    #[schema(required)]
    pub weight: Option<u64>,
    /// It comes from the release.
    pub frozen: bool,
    /// Why it is not the winner.
    #[schema(required)]
    pub reason: Option<&'static str>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Unresolved {
    pub name: String,
    /// Such as `url`, `query`, `headers`, `body` and `auth`.
    pub used_in: Vec<&'static str>,
    /// A defined name that was probably meant.
    #[schema(required)]
    pub suggestion: Option<String>,
    /// The likely fix, as a sentence.
    pub hint: String,
}
