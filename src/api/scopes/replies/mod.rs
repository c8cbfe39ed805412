//! A scope as a reply shows it. Where input may leave a field out, a reply always has it.
//!
//! Each reply has an enum of one value for its `kind`, so that a generated client can tell them
//! apart.

mod environment;
mod folder;
mod gateway;
mod library;
mod project;
mod request;
mod workspace;

use serde::Serialize;
use utoipa::ToSchema;

pub use self::{
    environment::EnvironmentReply, folder::FolderReply, gateway::GatewayReply,
    library::LibraryReply, project::ProjectReply, request::RequestReply, workspace::WorkspaceReply,
};
use crate::model::{DateTime, Fields, Meta, Scope, Uuid};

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
