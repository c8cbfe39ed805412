//! Scopes: the things that hold variables. This file has what all kinds of scope share.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Environments, Fields, OfKind, Uuid, new_id, now};

// The kinds are declared in the order in which scopes can be inserted: each kind refers only to
// the kinds before it, or to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Workspace,
    Library,
    Project,
    Environment,
    Folder,
    Request,
    Gateway,
}

impl Kind {
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Workspace => "workspace",
            Self::Library => "library",
            Self::Project => "project",
            Self::Environment => "environment",
            Self::Folder => "folder",
            Self::Request => "request",
            Self::Gateway => "gateway",
        }
    }

    /// Whether scopes of this kind stand in a project's tree, each at a position.
    pub fn has_position(self) -> bool {
        matches!(self, Self::Folder | Self::Request)
    }
}

/// What every scope has beside its editable fields.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Meta {
    pub id: Uuid,
    pub kind: Kind,
    pub workspace_id: Uuid,
    /// The project that holds it. A project names itself.
    #[schema(required)]
    pub project_id: Option<Uuid>,
    /// Rises with each change. Also the `ETag`.
    pub revision: i64,
    pub created_at: DateTime,
    pub updated_at: DateTime,
    /// `null` for what version 0.1.0 stored.
    #[serde(default)]
    pub updated_by: Option<String>,
    /// What a request selected until that was deleted, as long as nobody has chosen again.
    #[serde(skip)]
    pub deleted_environments: Environments,
}

/// A scope whose kind is known to the compiler, such as `Thing<Project>`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thing<F> {
    #[serde(flatten)]
    pub meta: Meta,
    #[serde(flatten)]
    pub fields: F,
}

/// A thing of any kind.
pub type Scope = Thing<Fields>;

impl<F> Thing<F> {
    pub fn from_parts(meta: Meta, fields: F) -> Self {
        Self { meta, fields }
    }
}

impl<F: OfKind> Thing<F> {
    pub fn widen(self) -> Scope {
        Thing::from_parts(self.meta, self.fields.into())
    }
}

impl Meta {
    /// For a new scope inside `owner`, which is a workspace or a project. A workspace has no owner.
    pub fn new(id: Uuid, kind: Kind, owner: Option<&Meta>) -> Self {
        let created_at = now();
        let project_id = if kind == Kind::Project {
            Some(id)
        } else {
            owner.and_then(|owner| owner.project_id)
        };

        Self {
            id,
            kind,
            workspace_id: owner.map_or(id, |owner| owner.workspace_id),
            project_id,
            revision: 1,
            created_at,
            updated_at: created_at,
            updated_by: None,
            deleted_environments: Environments::default(),
        }
    }
}

impl Scope {
    /// A new scope inside `owner`, as for [`Meta::new`].
    pub fn new(owner: Option<&Meta>, fields: impl Into<Fields>) -> Self {
        let fields = fields.into();
        let meta = Meta::new(new_id(), fields.kind(), owner);
        Self { meta, fields }
    }

    /// `None` if this scope is of another kind than `F`.
    pub fn narrow<F: OfKind>(self) -> Option<Thing<F>> {
        let fields = F::pick(self.fields)?;
        Some(Thing::from_parts(self.meta, fields))
    }
}
