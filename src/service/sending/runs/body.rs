//! What a caller gives to start a run.

use serde::Deserialize;
use utoipa::ToSchema;

use super::plan::RunFields;
use crate::{
    engine::Override,
    model::{Request, Result, Uuid, Via, json, require},
    service::sending::call::Call,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewRun {
    #[serde(default)]
    overrides: Vec<Override>,
    /// Absent: each request's saved selection. `null`: none.
    #[serde(default, deserialize_with = "json::present")]
    workspace_environment_id: Option<Option<Uuid>>,
    /// Absent: each request's saved selection. `null`: none.
    #[serde(default, deserialize_with = "json::present")]
    project_environment_id: Option<Option<Uuid>>,
    /// Asked of the project's libraries, beside the tags of the environments.
    #[serde(default)]
    tags: Vec<String>,
    release_id: Option<Uuid>,
    /// Allows writes under a protected environment.
    #[serde(default)]
    confirm: bool,
    /// `me` sends through the caller's own `hushpost connect`. That takes a person who is an editor.
    #[serde(default)]
    via: Via,
    /// Refused unless `null`, because a run executes what is saved.
    #[schema(value_type = Option<Request>)]
    draft: Option<json::Object>,

    /// Only the requests in this folder, at any depth.
    folder_id: Option<Uuid>,
    /// Only these folders and requests.
    #[serde(default)]
    only: Vec<Uuid>,
    /// Each row's values are overrides for one iteration.
    #[serde(default)]
    #[schema(value_type = Vec<std::collections::HashMap<String, serde_json::Value>>)]
    data: Vec<json::Object>,
    /// The text of a CSV or JSON file, in place of `data`.
    data_text: Option<String>,
    /// As many as there are rows, unless given.
    iterations: Option<u32>,
    /// Stop at the first failure.
    #[serde(default)]
    bail: bool,
}

/// The two halves of a [`NewRun`]: which requests to execute, and what each is executed with.
pub(super) struct RunBody {
    pub fields: RunFields,
    pub call: Call,
}

impl NewRun {
    pub(super) fn split(self) -> Result<RunBody> {
        require!(
            self.draft.is_none(),
            "`draft` is for one request. A run executes what is saved."
        );

        let fields = RunFields {
            folder_id: self.folder_id,
            only: self.only,
            data: self.data,
            data_text: self.data_text,
            iterations: self.iterations,
            bail: self.bail,
        };
        let call = Call {
            overrides: self.overrides,
            workspace_environment_id: self.workspace_environment_id,
            project_environment_id: self.project_environment_id,
            tags: self.tags,
            release_id: self.release_id,
            confirm: self.confirm,
            via: self.via,
            ..Call::default()
        };
        Ok(RunBody { fields, call })
    }
}
