//! Who is calling.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Limits, Role, Uuid};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum AccountKind {
    Administrator,
    User,
    /// The holder of a workspace's token, for CI or an agent.
    Service,
}

#[derive(Clone, Debug)]
pub struct Account {
    pub id: Uuid,
    pub kind: AccountKind,
    pub name: String,
    pub email: Option<String>,
    /// An administrator is an owner of every workspace.
    pub admin: bool,
}

/// An account in the list of users.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Account)]
pub struct User {
    pub id: Uuid,
    pub kind: AccountKind,
    pub name: String,
    #[schema(required)]
    pub email: Option<String>,
    /// An administrator is an owner of every workspace.
    pub admin: bool,
    pub disabled: bool,
    /// The account belongs to a person at the sign-on provider.
    pub has_subject: bool,
}

/// An account that has shown a valid credential.
#[derive(Clone, Debug)]
pub struct Caller {
    pub account: Account,
    pub credential_id: Uuid,
}

/// The caller's own account.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Me {
    pub id: Uuid,
    pub kind: AccountKind,
    pub name: String,
    #[schema(required)]
    pub email: Option<String>,
    /// An administrator is an owner of every workspace.
    pub admin: bool,
    /// The role in each workspace, by its id. An administrator has none listed.
    #[schema(value_type = BTreeMap<String, Role>)]
    pub roles: BTreeMap<Uuid, Role>,
    /// The limits in each workspace that has some, by its id.
    #[schema(value_type = BTreeMap<String, Limits>)]
    pub limits: BTreeMap<Uuid, Limits>,
    pub has_password: bool,
    /// Also by duplicating or restoring one.
    pub may_create_workspaces: bool,
}
