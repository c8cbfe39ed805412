//! What a member's executions leave behind for later ones.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{DateTime, Environments, Sealed, Uuid};

/// An output belongs to one project and one member, under the two environments that it was made in.
#[derive(Clone, Debug)]
pub struct Output {
    pub id: Uuid,
    pub environments: Environments,
    /// Sealed for `id`, secret or not.
    pub value: Sealed,
    pub expires_at: Option<DateTime>,
    pub traits: OutputTraits,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OutputTraits {
    pub name: String,
    pub secret: bool,
    pub source: OutputSource,
    pub updated_at: DateTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum OutputSource {
    Capture,
    Manual,
}

impl Output {
    pub fn is_live(&self, now: DateTime) -> bool {
        self.expires_at.is_none_or(|expiry| expiry > now)
    }

    /// A newer output with the same key replaces this one.
    pub fn key(&self) -> String {
        Self::key_of(self.environments, &self.traits.name)
    }

    pub fn key_of(environments: Environments, name: &str) -> String {
        let Environments { workspace_environment_id: workspace, project_environment_id: project } = environments;
        format!("{}{}{name}", workspace.unwrap_or_default().simple(), project.unwrap_or_default().simple())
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
    pub expires_at: Option<DateTime>,
    pub updated_at: DateTime,
}
