//! What a member may do in a workspace.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::Uuid;

/// Each role may do all that those before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Viewer,
    Runner,
    Editor,
    Owner,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Viewer, Self::Runner, Self::Editor, Self::Owner];
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Viewer => "viewer",
            Self::Runner => "runner",
            Self::Editor => "editor",
            Self::Owner => "owner",
        })
    }
}

/// An account's rights in one workspace.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub role: Role,
    /// It may get the secrets among flat values, whatever its role.
    pub read_secrets: bool,
}

impl From<Role> for Standing {
    fn from(role: Role) -> Self {
        Self {
            role,
            read_secrets: false,
        }
    }
}

/// A user in a workspace.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub user_id: Uuid,
    pub name: String,
    #[schema(required)]
    pub email: Option<String>,
    pub role: Role,
}
