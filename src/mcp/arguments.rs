//! What each tool takes. A tool's input schema is derived from its type here, so the comments on
//! the fields are what an agent reads.

use serde::{Deserialize, Deserializer, de::Error as _};
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::{
    engine::{Inputs, Override},
    model::{Uuid, Via, json},
    service::sending::call::Call,
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestCall {
    /// From list_requests.
    pub request_id: Uuid,
    /// Values for the parts that describe_request lists, such as {"path": {"id": "42"}}.
    #[serde(default)]
    #[schema(inline)]
    inputs: Inputs,
    /// Values for {{names}}, for this call alone. They do not fill a path's :name.
    #[serde(default, deserialize_with = "lenient_overrides")]
    #[schema(inline)]
    overrides: Vec<Override>,
    /// In place of the request's saved one.
    #[serde(default, deserialize_with = "json::present")]
    #[schema(value_type = Option<Uuid>, nullable = false)]
    project_environment_id: Option<Option<Uuid>>,
    /// In place of the request's saved one.
    #[serde(default, deserialize_with = "json::present")]
    #[schema(value_type = Option<Uuid>, nullable = false)]
    workspace_environment_id: Option<Option<Uuid>>,
    /// Group/Tag, asked of the project's libraries.
    #[serde(default)]
    tags: Vec<String>,
    /// A release of the project, whose frozen values are then used.
    #[schema(nullable = false)]
    release_id: Option<Uuid>,
    /// Allows a write under a protected environment. Ask the user first.
    #[serde(default)]
    confirm: bool,
    /// me: from the user's own machine, where they run `hushpost connect`. Takes the editor role.
    #[serde(default)]
    #[schema(inline)]
    via: Via,
    /// Unsaved fields of the request, as the HTTP API takes them. Takes the editor role.
    #[schema(value_type = Option<Object>, nullable = false)]
    draft: Option<json::Object>,
    /// From a call that was blocked with approval_required, once a person has approved it.
    #[schema(nullable = false)]
    approval_id: Option<Uuid>,
    /// A JSONPath, such as $.items[*].id. What it matches is returned in place of the body.
    #[schema(nullable = false)]
    pub select: Option<String>,
}

impl From<RequestCall> for Call {
    fn from(arguments: RequestCall) -> Self {
        Self {
            overrides: arguments.overrides,
            workspace_environment_id: arguments.workspace_environment_id,
            project_environment_id: arguments.project_environment_id,
            tags: arguments.tags,
            release_id: arguments.release_id,
            confirm: arguments.confirm,
            via: arguments.via,
            private: false,
            expect: None,
            inputs: arguments.inputs,
            approval_id: arguments.approval_id,
            draft: arguments.draft,
        }
    }
}

/// Models also write overrides as a map, and leave numbers and booleans unquoted.
fn lenient_overrides<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Override>, D::Error> {
    let mut overrides = match Value::deserialize(input)? {
        Value::Object(map) => map
            .into_iter()
            .map(|(name, value)| json!({"name": name, "value": value}))
            .collect(),
        other => other,
    };

    for entry in overrides.as_array_mut().into_iter().flatten() {
        if let Some(value) = entry.get_mut("value")
            && (value.is_number() || value.is_boolean())
        {
            *value = Value::String(value.to_string());
        }
    }
    serde_json::from_value(overrides).map_err(D::Error::custom)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct HistoryQuery {
    /// Give this or projectId.
    #[schema(nullable = false)]
    pub request_id: Option<Uuid>,
    /// Give this or requestId.
    #[schema(nullable = false)]
    pub project_id: Option<Uuid>,
    /// 20 unless given.
    #[schema(nullable = false)]
    pub limit: Option<u64>,
    /// A previous result's nextCursor.
    #[schema(nullable = false)]
    pub cursor: Option<Uuid>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ExecutionQuery {
    /// An execution's id.
    pub execution_id: Uuid,
    /// The byte of the body to start from.
    #[serde(default)]
    pub offset: usize,
    /// A JSONPath, such as $.items[*].id. What it matches is returned in place of the body.
    #[schema(nullable = false)]
    pub select: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestQuery {
    /// From list_requests.
    pub request_id: Uuid,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ApprovalQuery {
    /// From a call that was blocked with approval_required.
    pub approval_id: Uuid,
    /// Waits up to this long for a decision. 30000 unless given.
    #[schema(nullable = false)]
    pub wait_ms: Option<u64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct UnsavedCall {
    /// The project or folder whose variables, auth and scripts the request uses.
    #[serde(alias = "projectId", alias = "folderId")]
    pub scope_id: Uuid,
    /// Such as {"method": "POST", "url": "{{baseUrl}}/orders", "headers": [{"name": "X-Key", "value": "{{key}}"}], "body": {"type": "json", "text": "{}"}}.
    #[schema(value_type = Object)]
    draft: json::Object,
    /// A project environment's id, from list_requests.
    #[serde(default, deserialize_with = "json::present")]
    #[schema(value_type = Option<Uuid>, nullable = false)]
    project_environment_id: Option<Option<Uuid>>,
    /// A workspace environment's id, from list_requests.
    #[serde(default, deserialize_with = "json::present")]
    #[schema(value_type = Option<Uuid>, nullable = false)]
    workspace_environment_id: Option<Option<Uuid>>,
    /// Allows a write under a protected environment. Ask the user first.
    #[serde(default)]
    confirm: bool,
    /// A JSONPath, such as $.items[*].id. What it matches is returned in place of the body.
    #[schema(nullable = false)]
    pub select: Option<String>,
}

impl From<UnsavedCall> for Call {
    fn from(arguments: UnsavedCall) -> Self {
        Self {
            draft: Some(arguments.draft),
            workspace_environment_id: arguments.workspace_environment_id,
            project_environment_id: arguments.project_environment_id,
            confirm: arguments.confirm,
            ..Self::default()
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestToSave {
    /// Makes a new request in this project. Give this or requestId.
    #[schema(nullable = false)]
    pub project_id: Option<Uuid>,
    /// Changes the fields of this request that the draft names. Give this or projectId.
    #[schema(nullable = false)]
    pub request_id: Option<Uuid>,
    /// As for send_request, with a name, and perhaps a description and a folderId. A row with "input": true can be set by whoever sends the request.
    #[schema(value_type = Object)]
    pub draft: json::Object,
}

/// What the tool of one request takes beside that request's inputs.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OwnToolOptions {
    /// From a call that was blocked with approval_required, once a person has approved it.
    #[schema(nullable = false)]
    approval_id: Option<Uuid>,
    /// A project environment's id, in place of the saved one.
    #[serde(default, deserialize_with = "json::present")]
    #[schema(value_type = Option<Uuid>, nullable = false)]
    project_environment_id: Option<Option<Uuid>>,
    /// A workspace environment's id, in place of the saved one.
    #[serde(default, deserialize_with = "json::present")]
    #[schema(value_type = Option<Uuid>, nullable = false)]
    workspace_environment_id: Option<Option<Uuid>>,
    /// Allows a write under a protected environment. Ask the user first.
    #[serde(default)]
    confirm: bool,
    /// A JSONPath, such as $.items[*].id. What it matches is returned in place of the body.
    #[schema(nullable = false)]
    pub select: Option<String>,
}

impl OwnToolOptions {
    pub fn into_call(self, inputs: Inputs) -> Call {
        Call {
            inputs,
            approval_id: self.approval_id,
            workspace_environment_id: self.workspace_environment_id,
            project_environment_id: self.project_environment_id,
            confirm: self.confirm,
            ..Call::default()
        }
    }
}
