//! What a member's executions leave behind for later ones.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Binding, DateTime, Environments, Sealed, Uuid, now};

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
    /// It is secret only because its name looks like a credential's, and so it is not bound.
    #[serde(default)]
    pub secret_by_name: bool,
    /// The scope that a script set it in.
    #[serde(rename = "store")]
    pub script_scope: Option<ScriptScope>,
    /// A script saved it after it had read a value from someone below editor.
    #[serde(default)]
    pub from_caller: bool,
    /// For a script's text: the placeholders in it that may call for a secret. Without this, no
    /// placeholder in it is filled in.
    pub trusted_names: Option<BTreeSet<String>>,
    /// Those of the secrets that it was derived from.
    pub bindings: Vec<Binding>,
    pub updated_at: DateTime,
}

impl OutputOptions {
    /// Those of a captured output. A cookie or a token is always secret.
    pub fn new(kind: OutputKind, name: String) -> Self {
        Self {
            kind,
            name,
            secret: kind != OutputKind::Value,
            source: OutputSource::Capture,
            secret_by_name: false,
            script_scope: None,
            from_caller: false,
            trusted_names: None,
            bindings: Vec::new(),
            updated_at: now(),
        }
    }
}

/// A change to a member's outputs that is yet to be stored.
pub struct OutputChange {
    /// See [`Output::key`].
    pub key: String,
    /// `None` removes the output.
    pub output: Option<Output>,
}

/// Cookies and OAuth tokens have the same owner and the same life as captured values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum OutputKind {
    Value,
    Cookie,
    Token,
    /// An OAuth authorization that a person has begun.
    Consent,
}

/// Postman's variable scopes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ScriptScope {
    Variables,
    IterationData,
    Environment,
    CollectionVariables,
    Globals,
}

/// A variable of one of those scopes.
pub struct ScopeValue {
    /// As scripts spell it.
    pub name: String,
    /// `None` if it is a secret or holds one.
    pub value: Option<String>,
    pub enabled: bool,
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
        let workspace = environments.workspace_environment_id.unwrap_or_default();
        let project = environments.project_environment_id.unwrap_or_default();
        // Keys are stored, so this form must not change.
        format!("{}{} {kind:?} {name}", workspace.simple(), project.simple())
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
    /// It is a secret with no text.
    pub empty: bool,
    #[serde(flatten)]
    pub environments: Environments,
    pub source: OutputSource,
    #[schema(required)]
    pub expires_at: Option<DateTime>,
    pub updated_at: DateTime,
}
