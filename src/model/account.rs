//! Who is calling, and with what.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Uuid;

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

impl std::fmt::Display for Role {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}
