//! The environments that a call chooses.

use crate::model::{Environments, Uuid};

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

    /// The environments, where there is no request with saved ones.
    pub fn alone(self) -> Environments {
        self.over(Environments::default())
    }
}
