//! A folder as a reply shows it.

use serde::Serialize;
use utoipa::ToSchema;

use super::ScopeHeader;
use crate::model::{Auth, Folder, Meta, Row, Scripts, Uuid};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum FolderKind {
    Folder,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Folder)]
pub struct FolderReply {
    #[serde(flatten)]
    header: ScopeHeader,
    #[schema(inline)]
    kind: FolderKind,
    project_id: Uuid,
    name: String,
    description: String,
    #[schema(required)]
    parent_id: Option<Uuid>,
    /// Its place among the folders and requests beside it, from 0.
    position: u32,
    /// Sent by each request inside that has no header of the same name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    headers: Vec<Row>,
    auth: Auth,
    scripts: Scripts,
}

impl FolderReply {
    pub fn new(meta: &Meta, fields: Folder) -> Self {
        Self {
            header: meta.into(),
            kind: FolderKind::Folder,
            project_id: meta.project_id.unwrap_or_default(),
            name: fields.name,
            description: fields.description,
            parent_id: fields.parent_id,
            position: fields.position.unwrap_or_default(),
            headers: fields.headers,
            auth: fields.auth,
            scripts: fields.scripts,
        }
    }
}
