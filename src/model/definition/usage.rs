//! What depends on a scope.

use serde::Serialize;
use utoipa::ToSchema;

use crate::model::{ReleaseView, Uuid};

/// What would go with a scope if it were deleted.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub projects: i64,
    pub environments: i64,
    pub folders: i64,
    pub requests: i64,
    pub gateways: i64,
    pub libraries: i64,
    pub variables: i64,
    pub executions: i64,
    pub outputs: i64,
    pub releases: i64,
    pub uploads: i64,
    pub runs: i64,
    pub secret_stores: i64,
    /// These would be revoked, and no restore brings them back.
    pub service_tokens: i64,
    /// The requests that select this environment.
    pub selected_by: Vec<Selector>,
    /// `false` if those were too many to find the `hostChange` of each.
    pub hosts_checked: bool,
    /// The projects that link this library.
    pub linked_by: Vec<LinkingProject>,
    /// The releases that would remain, and that refer to a secret which would go.
    pub broken_releases: Vec<ReleaseView>,
}

/// A request that selects an environment.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Selector {
    pub id: Uuid,
    pub name: String,
    pub project_id: Uuid,
    /// `null` if it would go to the same host without the environment.
    #[schema(required)]
    pub host_change: Option<HostChange>,
}

/// Two masked origins. Either is `null` where the URL does not resolve.
#[derive(Serialize, ToSchema)]
pub struct HostChange {
    #[schema(required)]
    pub from: Option<String>,
    #[schema(required)]
    pub to: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct LinkingProject {
    pub id: Uuid,
    pub name: String,
}
