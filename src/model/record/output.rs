//! What a member's executions leave behind for later ones.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Binding, DateTime, Environments, Sealed, Uuid};

/// An output belongs to one project and one member, under the two environments that it was made in.
#[derive(Clone, Debug)]
pub struct Output {
    pub id: Uuid,
    pub environments: Environments,
    /// Sealed for `id`, secret or not.
    pub value: Sealed,
    pub expires_at: Option<DateTime>,
    pub options: OutputOptions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OutputOptions {
    pub kind: OutputKind,
    /// For a cookie or a token, a keyed hash of what it is for.
    pub name: String,
    pub secret: bool,
    pub source: OutputSource,
    /// The store that a script set it in.
    pub store: Option<ScriptScope>,
    /// Those of the secrets that it was derived from.
    pub bindings: Vec<Binding>,
    pub updated_at: DateTime,
}

/// Cookies and OAuth tokens have the same owner and the same life as captured values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OutputKind {
    Value,
    Cookie,
    Token,
}

/// Postman's variable stores.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ScriptScope {
    Variables,
    IterationData,
    Environment,
    CollectionVariables,
    Globals,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Cookie)]
pub struct CookieView {
    pub id: Uuid,
    pub name: String,
    /// Always `********`.
    pub value: &'static str,
    pub domain: String,
    pub path: String,
    pub secure: bool,
    pub http_only: bool,
    #[serde(flatten)]
    pub environments: Environments,
    #[schema(required)]
    pub expires_at: Option<DateTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum OutputSource {
    Capture,
    Manual,
    Script,
}

impl Output {
    pub fn is_live(&self, now: DateTime) -> bool {
        self.expires_at.is_none_or(|expiry| expiry > now)
    }

    /// A newer output with the same key replaces this one.
    pub fn key(&self) -> String {
        Self::key_of(self.environments, self.options.kind, &self.options.name)
    }

    pub fn key_of(environments: Environments, kind: OutputKind, name: &str) -> String {
        let Environments {
            workspace_environment_id: workspace,
            project_environment_id: project,
        } = environments;
        format!(
            "{}{} {kind:?} {name}",
            workspace.unwrap_or_default().simple(),
            project.unwrap_or_default().simple()
        )
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Output)]
pub struct OutputView {
    pub id: Uuid,
    pub name: String,
    /// `********` for a secret.
    pub value: String,
    pub secret: bool,
    #[serde(flatten)]
    pub environments: Environments,
    pub source: OutputSource,
    #[schema(required)]
    pub expires_at: Option<DateTime>,
    pub updated_at: DateTime,
}
