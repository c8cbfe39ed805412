//! A library as a reply shows it.

use serde::Serialize;
use utoipa::ToSchema;

use super::ScopeHeader;
use crate::model::{Library, Meta, Uuid};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum LibraryKind {
    Library,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Library)]
pub struct LibraryReply {
    #[serde(flatten)]
    header: ScopeHeader,
    #[schema(inline)]
    kind: LibraryKind,
    /// Always `null`.
    #[schema(required)]
    project_id: Option<Uuid>,
    name: String,
    description: String,
    #[schema(required)]
    parent_id: Option<Uuid>,
}

impl LibraryReply {
    pub fn new(meta: &Meta, fields: Library) -> Self {
        Self {
            header: meta.into(),
            kind: LibraryKind::Library,
            project_id: meta.project_id,
            name: fields.name,
            description: fields.description,
            parent_id: fields.parent_id,
        }
    }
}
