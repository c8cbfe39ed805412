//! What a member may do in a workspace.

use std::{fmt, ops::Not, sync::Arc};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Limits, Result, Uuid, require};

/// Each role may do all that those before it may.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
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
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub role: Role,
    /// It may get the secrets among flat values, whatever its role.
    pub read_secrets: bool,
    pub limits: Option<Arc<Limits>>,
}

impl Standing {
    pub fn check(&self) -> Result<()> {
        if self.limits.is_none() {
            return Ok(());
        }
        require!(
            self.role <= Role::Runner,
            "Only a viewer or a runner can have `limits`. An {} could edit their way past them. `null` clears them.",
            self.role
        );
        require!(!self.read_secrets, "`readSecrets` cannot go with `limits`.");
        Ok(())
    }

    pub fn own_limits(&self) -> Option<Limits> {
        self.limits.as_deref().cloned()
    }
}

impl From<Role> for Standing {
    fn from(role: Role) -> Self {
        Self {
            role,
            read_secrets: false,
            limits: None,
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
    #[schema(required)]
    pub limits: Option<Limits>,
    /// The group whose mapping made this membership. `null` for one that was made by hand.
    #[schema(required)]
    pub group: Option<String>,
    /// The user keeps their role, and cannot sign in. Left out for any other.
    #[serde(skip_serializing_if = "Not::not")]
    pub disabled: bool,
}
