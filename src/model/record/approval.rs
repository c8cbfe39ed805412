//! A call that a person has to allow before it is sent.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{AccountKind, DateTime, Environments, RequestView, Uuid};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ApprovalStatus {
    Pending,
    /// Its caller may now repeat the call with `approvalId`, once.
    Approved,
    Denied,
    Used,
    Expired,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Approval {
    pub id: Uuid,
    pub status: ApprovalStatus,
    #[serde(flatten)]
    pub call: AskedCall,
    /// Who approved or denied it.
    #[schema(required)]
    pub decided_by: Option<String>,
    /// Until when it can be decided or, once it is approved, used.
    pub expires_at: DateTime,
}

/// What a person is shown of a call. It never changes.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AskedCall {
    /// Who asks.
    pub actor: String,
    pub actor_id: Uuid,
    /// A token can be given any name, also a person's.
    pub actor_kind: AccountKind,
    pub workspace_id: Uuid,
    pub project_id: Uuid,
    pub project_name: String,
    /// The names of the folders that hold the request, outermost first.
    pub folders: Vec<String>,
    pub request_id: Uuid,
    pub request_name: String,
    #[serde(flatten)]
    pub environments: Environments,
    /// The project's first, then the workspace's.
    pub environment_names: Vec<String>,
    /// One of those is protected.
    pub protected: bool,
    /// Masked, with its inputs filled in.
    pub request: RequestView,
    /// The gateway that it came through. The caller then chose its path, query and body.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gateway_id: Option<Uuid>,
    /// The parts that the caller chose, such as `path.id`.
    pub inputs: Vec<String>,
    /// The team's scripts may add to its query, headers and body, and send other requests.
    pub has_scripts: bool,
    pub created_at: DateTime,
}
