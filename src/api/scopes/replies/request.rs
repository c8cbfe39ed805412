//! A request as a reply shows it.

use serde::Serialize;
use utoipa::ToSchema;

use super::ScopeHeader;
use crate::model::{
    Assertion, Auth, Body, Capture, ClientCertificate, ExampleResponse, Meta, Request, Row,
    SavedMessage, Scripts, Settings, Uuid,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
enum RequestKind {
    Request,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Request)]
pub struct RequestReply {
    #[serde(flatten)]
    header: ScopeHeader,
    #[schema(inline)]
    kind: RequestKind,
    project_id: Uuid,
    name: String,
    description: String,
    #[schema(required)]
    folder_id: Option<Uuid>,
    /// Its place among the folders and requests beside it, from 0.
    position: u32,
    method: String,
    url: String,
    /// Each row fills the URL's segment `:name`.
    path: Vec<Row>,
    query: Vec<Row>,
    headers: Vec<Row>,
    body: Body,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    messages: Vec<SavedMessage>,
    auth: Auth,
    #[schema(required)]
    workspace_environment_id: Option<Uuid>,
    #[schema(required)]
    project_environment_id: Option<Uuid>,
    captures: Vec<Capture>,
    assertions: Vec<Assertion>,
    scripts: Scripts,
    #[schema(required)]
    client_certificate: Option<ClientCertificate>,
    settings: Settings,
    /// Its name in the OpenAPI document that it came from.
    #[schema(required)]
    operation_id: Option<String>,
    /// The API has dropped it, or means to. It can still be sent.
    deprecated: bool,
    examples: Vec<ExampleResponse>,
}

impl RequestReply {
    pub fn new(meta: &Meta, fields: Request) -> Self {
        Self {
            header: meta.into(),
            kind: RequestKind::Request,
            project_id: meta.project_id.unwrap_or_default(),
            name: fields.name,
            description: fields.description,
            folder_id: fields.folder_id,
            position: fields.position.unwrap_or_default(),
            method: fields.method,
            url: fields.url,
            path: fields.path,
            query: fields.query,
            headers: fields.headers,
            body: fields.body,
            messages: fields.messages,
            auth: fields.auth,
            workspace_environment_id: fields.workspace_environment_id,
            project_environment_id: fields.project_environment_id,
            captures: fields.captures,
            assertions: fields.assertions,
            scripts: fields.scripts,
            client_certificate: fields.client_certificate,
            settings: fields.settings,
            operation_id: fields.operation_id,
            deprecated: fields.deprecated,
            examples: fields.examples,
        }
    }
}
