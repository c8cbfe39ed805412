//! What a member's executions leave behind for later ones.

use std::{collections::BTreeSet, ops::Not};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Binding, DateTime, Environments, Level, Sealed, Uuid, now};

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
    /// Set if it ranks below the environment. What earlier versions stored never does.
    pub wide_scope: Option<WideScope>,
    /// It has no value. It hides the saved variables of its name in its script's scope.
    #[serde(default)]
    pub unset: bool,
    /// A script set something other than text, and the value is its JSON.
    #[serde(default)]
    pub is_json: bool,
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
            wide_scope: None,
            unset: false,
            is_json: false,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ScriptScope {
    Variables,
    IterationData,
    Environment,
    CollectionVariables,
    Globals,
}

impl ScriptScope {
    /// The one in which scripts see the saved variables of a level.
    pub fn of_saved(level: Level) -> Option<Self> {
        match level {
            Level::ProjectEnvironment | Level::WorkspaceEnvironment => Some(Self::Environment),
            Level::Project => Some(Self::CollectionVariables),
            Level::Workspace => Some(Self::Globals),
            Level::Override | Level::Request | Level::Output => None,
        }
    }

    pub fn wide(self) -> Option<WideScope> {
        match self {
            Self::CollectionVariables => Some(WideScope::Collection),
            Self::Globals => Some(WideScope::Globals),
            Self::Variables | Self::IterationData | Self::Environment => None,
        }
    }
}

/// A scope of scripts that is weaker than the environment. Each has its own output for a name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum WideScope {
    Collection,
    Globals,
}

impl WideScope {
    /// Its outputs rank just above the saved variables of this level.
    pub fn level(self) -> Level {
        match self {
            Self::Collection => Level::Project,
            Self::Globals => Level::Workspace,
        }
    }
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
        let options = &self.options;
        match options.kind {
            OutputKind::Value => {
                Self::key_of_value(self.environments, options.wide_scope, &options.name)
            }
            kind => Self::key_of(self.environments, kind, &options.name),
        }
    }

    pub fn key_of_value(
        environments: Environments,
        scope: Option<WideScope>,
        name: &str,
    ) -> String {
        let key = Self::key_of(environments, OutputKind::Value, name);
        match scope {
            None => key,
            Some(WideScope::Collection) => key + " collection",
            Some(WideScope::Globals) => key + " globals",
        }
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
    /// A script set it for the collection or the globals, so it ranks just above the project's or
    /// the workspace's variables.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<WideScope>,
    /// A script unset the name. Until this output is cleared, it hides that scope's saved variable.
    #[serde(skip_serializing_if = "Not::not")]
    pub unset: bool,
    #[schema(required)]
    pub expires_at: Option<DateTime>,
    pub updated_at: DateTime,
}
