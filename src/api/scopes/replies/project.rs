//! A project as a reply shows it.

use serde::Serialize;
use utoipa::ToSchema;

use super::ScopeHeader;
use crate::model::{Auth, Meta, Project, Row, Scripts, Uuid};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum ProjectKind {
    Project,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Project)]
pub struct ProjectReply {
    #[serde(flatten)]
    header: ScopeHeader,
    #[schema(inline)]
    kind: ProjectKind,
    /// A project names itself.
    project_id: Uuid,
    name: String,
    description: String,
    /// Sent by each request inside that has no header of the same name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    headers: Vec<Row>,
    auth: Auth,
    scripts: Scripts,
    library_ids: Vec<Uuid>,
}

impl ProjectReply {
    pub fn new(meta: &Meta, fields: Project) -> Self {
        Self {
            header: meta.into(),
            kind: ProjectKind::Project,
            project_id: meta.id,
            name: fields.name,
            description: fields.description,
            headers: fields.headers,
            auth: fields.auth,
            scripts: fields.scripts,
            library_ids: fields.library_ids,
        }
    }
}
