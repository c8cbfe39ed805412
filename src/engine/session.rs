//! What one preview, execution or run works with.

use std::{collections::HashMap, sync::Arc};

use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Flight, Outputs, Secret, external::Externals, redact::LastFinder, resolve::Draws, script::Lease,
};
use crate::model::{Environments, Frozen, Request, Tree, Upload, Uuid, credentials};

/// A value for one call. It lives only in memory.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    pub name: String,
    #[schema(value_type = String)]
    pub value: Secret,
    #[serde(default)]
    pub secret: bool,
    #[serde(skip)]
    pub literal: bool,
    /// For a data row: the column's own name, if it is outside the rule for names.
    #[serde(skip)]
    pub alias: Option<String>,
    /// For a data row: the value is JSON other than a string, and scripts get it as such.
    #[serde(skip)]
    pub typed: bool,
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

/// Where an execution stands in a run.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub run: Uuid,
    pub iteration: u32,
    pub iterations: u32,
}

pub struct Session {
    pub tree: Arc<Tree>,
    /// The name that history shows.
    pub actor: String,
    /// The caller is below editor: what they supply is literal, and cannot change where a request goes.
    pub restricted: bool,
    /// The caller has confirmed writes under a protected environment.
    pub confirm: bool,
    /// A run of a file. There is no history to keep overrides out of, and nobody has marked what is secret.
    pub offline: bool,
    pub selection: Selection,
    pub overrides: Vec<Override>,
    pub outputs: Outputs,
    /// Asked for beside those of the environments.
    pub tags: Vec<String>,
    pub release: Option<Arc<Frozen>>,
    pub uploads: HashMap<Uuid, Upload>,
    pub flight: Arc<Flight>,
    pub(super) turn: Option<Turn>,
    /// The data row of this iteration.
    pub(super) data: Vec<Override>,
    /// What scripts set with `pm.variables.set`.
    pub(super) locals: Vec<Override>,
    pub(super) externals: Externals,
    pub(super) finder: LastFinder,
    /// Scripts of one session share a context. No other session ever gets it.
    pub(super) worker: Option<Lease>,
}

impl Session {
    pub fn new(tree: Arc<Tree>, actor: String, outputs: Outputs) -> Self {
        Self {
            tree,
            actor,
            restricted: false,
            confirm: false,
            offline: false,
            selection: Selection::default(),
            overrides: Vec::new(),
            outputs,
            tags: Vec::new(),
            release: None,
            uploads: HashMap::new(),
            flight: Arc::default(),
            turn: None,
            data: Vec::new(),
            locals: Vec::new(),
            externals: Externals::default(),
            finder: LastFinder::default(),
            worker: None,
        }
    }

    /// Whether a value from a data row, a script or a response is secret by its name alone.
    pub(super) fn presumes_secret(&self, name: &str, value: &Secret) -> bool {
        self.offline && credentials::is_credential(name, value.expose())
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
