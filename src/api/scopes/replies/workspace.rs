//! A workspace as a reply shows it.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::ScopeHeader;
use crate::model::{Meta, Uuid, Workspace};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum WorkspaceKind {
    Workspace,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Workspace)]
pub struct WorkspaceReply {
    #[serde(flatten)]
    header: ScopeHeader,
    #[schema(inline)]
    kind: WorkspaceKind,
    /// Always `null`.
    #[schema(required)]
    project_id: Option<Uuid>,
    name: String,
    description: String,
    /// What a tag of each group weighs. A group that is not here weighs 1.
    tag_weights: BTreeMap<String, u32>,
}

impl WorkspaceReply {
    pub fn new(meta: &Meta, fields: Workspace) -> Self {
        Self {
            header: meta.into(),
            kind: WorkspaceKind::Workspace,
            project_id: meta.project_id,
            name: fields.name,
            description: fields.description,
            tag_weights: fields.tag_weights,
        }
    }
}
