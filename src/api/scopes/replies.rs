//! A scope as a reply shows it. Where input may leave a field out, a reply always has it.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use crate::model::{
    Allow, Assertion, Auth, Body, Capture, ClientCertificate, DateTime, Environment, Environments,
    ExampleResponse, Fields, Folder, Gateway, Library, Meta, Project, Request, Row, SavedMessage,
    Scope, Scripts, Settings, Uuid, Workspace,
};

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Scope)]
pub enum ScopeReply {
    Workspace(Box<WorkspaceReply>),
    Project(Box<ProjectReply>),
    Environment(Box<EnvironmentReply>),
    Folder(Box<FolderReply>),
    Library(Box<LibraryReply>),
    Request(Box<RequestReply>),
    Gateway(Box<GatewayReply>),
}

impl From<Scope> for ScopeReply {
    fn from(Scope { meta, fields }: Scope) -> Self {
        match fields {
            Fields::Workspace(fields) => {
                Self::Workspace(WorkspaceReply::new(&meta, *fields).into())
            }
            Fields::Project(fields) => Self::Project(ProjectReply::new(&meta, *fields).into()),
            Fields::Environment(fields) => {
                Self::Environment(EnvironmentReply::new(&meta, *fields).into())
            }
            Fields::Folder(fields) => Self::Folder(FolderReply::new(&meta, *fields).into()),
            Fields::Library(fields) => Self::Library(LibraryReply::new(&meta, *fields).into()),
            Fields::Request(fields) => Self::Request(RequestReply::new(&meta, *fields).into()),
            Fields::Gateway(fields) => Self::Gateway(GatewayReply::new(&meta, *fields).into()),
        }
    }
}

/// What a reply has for a scope of any kind.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ScopeHeader {
    id: Uuid,
    workspace_id: Uuid,
    /// Rises with each change. Also the `ETag`.
    revision: i64,
    created_at: DateTime,
    updated_at: DateTime,
    /// `null` for what version 0.1.0 stored.
    #[schema(required)]
    updated_by: Option<String>,
}

impl From<&Meta> for ScopeHeader {
    fn from(meta: &Meta) -> Self {
        Self {
            id: meta.id,
            workspace_id: meta.workspace_id,
            revision: meta.revision,
            created_at: meta.created_at,
            updated_at: meta.updated_at,
            updated_by: meta.updated_by.clone(),
        }
    }
}

// Each reply has an enum of one value for its `kind`, so that a generated client can tell them
// apart.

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
    fn new(meta: &Meta, fields: Workspace) -> Self {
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
    fn new(meta: &Meta, fields: Project) -> Self {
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
    fn new(meta: &Meta, fields: Environment) -> Self {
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
    fn new(meta: &Meta, fields: Folder) -> Self {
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
    fn new(meta: &Meta, fields: Library) -> Self {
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
    fn new(meta: &Meta, fields: Request) -> Self {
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
    pub(super) fn new(meta: &Meta, fields: Gateway) -> Self {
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
