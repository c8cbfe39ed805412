//! An environment as a reply shows it.

use serde::Serialize;
use utoipa::ToSchema;

use super::ScopeHeader;
use crate::model::{Environment, Meta, Uuid};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum EnvironmentKind {
    Environment,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Environment)]
pub struct EnvironmentReply {
    #[serde(flatten)]
    header: ScopeHeader,
    #[schema(inline)]
    kind: EnvironmentKind,
    /// `null` for an environment of the workspace itself.
    #[schema(required)]
    project_id: Option<Uuid>,
    name: String,
    description: String,
    /// Asked of the project's libraries while this environment is selected.
    tags: Vec<String>,
    /// A method other than GET, HEAD or OPTIONS needs `confirm`.
    protected: bool,
}

impl EnvironmentReply {
    pub fn new(meta: &Meta, fields: Environment) -> Self {
        Self {
            header: meta.into(),
            kind: EnvironmentKind::Environment,
            project_id: meta.project_id,
            name: fields.name,
            description: fields.description,
            tags: fields.tags,
            protected: fields.protected,
        }
    }
}
