//! What was deleted, and can still be restored.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Kind, Uuid};

/// The kinds that have versions and go to the bin: every kind of scope, and variables.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ThingKind {
    Workspace,
    Library,
    Project,
    Environment,
    Folder,
    Request,
    Gateway,
    Variable,
}

impl From<Kind> for ThingKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Workspace => Self::Workspace,
            Kind::Library => Self::Library,
            Kind::Project => Self::Project,
            Kind::Environment => Self::Environment,
            Kind::Folder => Self::Folder,
            Kind::Request => Self::Request,
            Kind::Gateway => Self::Gateway,
        }
    }
}

/// A deleted scope or variable.
#[derive(Clone)]
pub struct BinEntry {
    pub id: Uuid,
    /// Made at the delete, so it orders the bin.
    pub order_id: Uuid,
    pub kind: ThingKind,
    /// The scope itself, or the one that holds the variable.
    pub scope_id: Uuid,
    pub workspace_id: Uuid,
    pub project_id: Option<Uuid>,
    pub name: String,
    pub place: Option<String>,
    pub actor: String,
    /// Whoever deleted it was an owner.
    pub by_owner: bool,
    pub deleted_at: DateTime,
    /// For a library: the projects that linked it.
    pub unlinked: Vec<UnlinkedProject>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct UnlinkedProject {
    pub id: Uuid,
    /// All that it linked before the delete, and those that it had lost to the bin by then.
    pub library_ids: Vec<Uuid>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = BinEntry)]
pub struct BinEntryView {
    /// That of the scope or the variable.
    pub id: Uuid,
    pub kind: ThingKind,
    pub name: String,
    /// Where in the workspace it was, such as `Shop / Orders`.
    #[schema(required)]
    pub place: Option<String>,
    pub workspace_id: Uuid,
    #[schema(required)]
    pub project_id: Option<Uuid>,
    pub deleted_at: DateTime,
    /// When it goes for good.
    pub expires_at: DateTime,
    pub actor: String,
}

impl BinEntryView {
    pub fn new(entry: BinEntry, kept_for: chrono::Duration) -> Self {
        Self {
            id: entry.id,
            kind: entry.kind,
            name: entry.name,
            place: entry.place,
            workspace_id: entry.workspace_id,
            project_id: entry.project_id,
            deleted_at: entry.deleted_at,
            expires_at: entry.deleted_at + kept_for,
            actor: entry.actor,
        }
    }
}
