//! Who is calling, and with what.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Uuid};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Viewer,
    Runner,
    Editor,
    Owner,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum AccountKind {
    Administrator,
    User,
    /// Holds one token of one workspace, for CI or an agent.
    Service,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Account {
    pub id: Uuid,
    pub kind: AccountKind,
    pub name: String,
    pub email: Option<String>,
    /// An administrator is an owner of every workspace.
    pub admin: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CredentialKind {
    /// The administrator's token from the environment or the data directory.
    Bootstrap,
    Token,
    Session,
    /// A one-time sign-in link.
    Link,
}

/// An authenticated account.
#[derive(Clone, Debug)]
pub struct Caller {
    pub account: Account,
    pub credential_id: Uuid,
}

impl Role {
    /// Lowest first.
    pub const ALL: [Self; 4] = [Self::Viewer, Self::Runner, Self::Editor, Self::Owner];
}

impl std::fmt::Display for Role {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The caller, with their role in each workspace. An administrator has none listed, and owns them all.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Me {
    #[serde(flatten)]
    pub account: Account,
    #[schema(value_type = std::collections::BTreeMap<String, Role>)]
    pub roles: std::collections::BTreeMap<Uuid, Role>,
    pub has_password: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub role: Role,
    pub read_secrets: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub user_id: Uuid,
    pub name: String,
    pub email: Option<String>,
    pub role: Role,
}

/// A token or a session, without its text.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Credential {
    pub id: Uuid,
    pub account_id: Uuid,
    pub name: String,
    /// For a service's token.
    pub role: Option<Role>,
    pub read_secrets: bool,
    /// It is the one that this call was made with.
    pub current: bool,
    pub expires_at: Option<DateTime>,
    pub created_at: DateTime,
}
