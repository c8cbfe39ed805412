//! What one preview, execution or run works with.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Outputs, Secret, external::Externals, resolve::Draws};
use crate::model::{Environments, Frozen, Request, Tree, Uuid};

/// A value for one call. It lives only in memory.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    pub name: String,
    #[schema(value_type = String)]
    pub value: Secret,
    #[serde(default)]
    pub secret: bool,
}

/// The environments that a call asks for. An outer `None` means the request's saved one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub workspace: Option<Option<Uuid>>,
    pub project: Option<Option<Uuid>>,
}

impl Selection {
    pub fn over(self, saved: Environments) -> Environments {
        Environments {
            workspace_environment_id: self.workspace.unwrap_or(saved.workspace_environment_id),
            project_environment_id: self.project.unwrap_or(saved.project_environment_id),
        }
    }
}

pub struct Session {
    pub tree: Arc<Tree>,
    /// The name that history shows.
    pub actor: String,
    pub selection: Selection,
    pub overrides: Vec<Override>,
    pub outputs: Outputs,
    /// Asked for beside those of the environments.
    pub tags: Vec<String>,
    pub release: Option<Arc<Frozen>>,
    pub(super) externals: Externals,
}

impl Session {
    pub fn new(tree: Arc<Tree>, actor: String, outputs: Outputs) -> Self {
        Self {
            tree,
            actor,
            selection: Selection::default(),
            overrides: Vec::new(),
            outputs,
            tags: Vec::new(),
            release: None,
            externals: Externals::default(),
        }
    }

    pub(super) fn draws(&self) -> Draws {
        let mut draws = Draws::default();
        draws.release = self.release.clone();
        draws
    }

    pub(super) fn environments(&self, request: &Request) -> Environments {
        self.selection.over(request.environments())
    }
}
