//! What a caller may give to a preview, an execution or a run.

use std::collections::HashSet;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    engine::{Inputs, Override, Selection},
    model::{Request, Result, Uuid, Via, json, name, require},
};

/// What a preview or an execution may be given. None of it changes the saved request.
#[derive(Clone, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Call {
    #[serde(default)]
    pub overrides: Vec<Override>,
    #[serde(default)]
    pub inputs: Inputs,
    /// Absent: the saved selection. `null`: none.
    #[serde(default, deserialize_with = "json::present")]
    pub workspace_environment_id: Option<Option<Uuid>>,
    /// Absent: the saved selection. `null`: none.
    #[serde(default, deserialize_with = "json::present")]
    pub project_environment_id: Option<Option<Uuid>>,
    /// Asked of the project's libraries, beside the tags of the environments.
    #[serde(default)]
    pub tags: Vec<String>,
    pub release_id: Option<Uuid>,
    /// Allows a write under a protected environment, also by a login or a script.
    #[serde(default)]
    pub confirm: bool,
    /// `me` sends through the caller's own `hushpost connect`. That takes a person who is an editor.
    #[serde(default)]
    pub via: Via,
    /// Unsaved fields of the request.
    #[schema(value_type = Option<Request>)]
    pub draft: Option<json::Object>,
    /// For an unsaved request: history shows it only to the caller and to the workspace's owners.
    #[serde(default)]
    pub private: bool,
    /// A preview's `fingerprint`. An execution that would differ from it is 412, and sends nothing.
    pub expect: Option<String>,
    /// An approval that a person has given for this very call. It is good once.
    pub approval_id: Option<Uuid>,
}

impl Call {
    pub(super) fn selection(&self) -> Selection {
        Selection {
            workspace: self.workspace_environment_id,
            project: self.project_environment_id,
        }
    }

    pub(super) fn check_overrides(&self) -> Result<()> {
        let mut seen = HashSet::new();
        for (index, given) in self.overrides.iter().enumerate() {
            name::check_variable(&format!("overrides[{index}].name"), &given.name)?;
            name::check_value(&format!("overrides[{index}].value"), given.value.size())?;
            require!(
                seen.insert(&given.name),
                "`overrides` has `{}` twice.",
                given.name
            );
        }
        Ok(())
    }
}
