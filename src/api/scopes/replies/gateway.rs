//! A gateway as a reply shows it.

use serde::Serialize;
use utoipa::ToSchema;

use super::ScopeHeader;
use crate::model::{Allow, Environments, Gateway, Meta, Uuid};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum GatewayKind {
    Gateway,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Gateway)]
pub struct GatewayReply {
    #[serde(flatten)]
    header: ScopeHeader,
    #[schema(inline)]
    kind: GatewayKind,
    project_id: Uuid,
    name: String,
    description: String,
    url: String,
    #[schema(required)]
    folder_id: Option<Uuid>,
    #[serde(flatten)]
    environments: Environments,
    allow: Allow,
}

impl GatewayReply {
    pub fn new(meta: &Meta, fields: Gateway) -> Self {
        Self {
            header: meta.into(),
            kind: GatewayKind::Gateway,
            project_id: meta.project_id.unwrap_or_default(),
            environments: fields.environments(),
            name: fields.name,
            description: fields.description,
            url: fields.url,
            folder_id: fields.folder_id,
            allow: fields.allow,
        }
    }
}
