//! Who is in which workspace, and in what role.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use entity::{
    account, binned_scope, credential,
    member::{ActiveModel, Column, Entity, Model},
};
use sea_orm::{
    ActiveValue::Set,
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait, OnConflict, SelectStatement},
};

use super::{Db, columns::from_json, credentials, from_word, word};
use crate::model::{
    AccountKind, Credential, CredentialKind, Limits, Member, Result, Role, Standing, Uuid, json,
};

pub struct StoredMember {
    pub standing: Standing,
    /// The group whose mapping made this membership. `None` for one that was made by hand.
    pub group: Option<String>,
}

impl From<Standing> for StoredMember {
    fn from(standing: Standing) -> Self {
        Self {
            standing,
            group: None,
        }
    }
}

/// Adds a member. For an account that is one already, `read_secrets` stays as it is.
pub async fn put(
    db: &impl Db,
    workspace: Uuid,
    account: Uuid,
    member: impl Into<StoredMember>,
) -> Result<()> {
    let StoredMember { standing, group } = member.into();
    let row = ActiveModel {
        workspace_id: Set(workspace),
        account_id: Set(account),
        role: Set(word(standing.role)),
        read_secrets: Set(standing.read_secrets),
        limits: Set(limits_column(standing.limits.as_deref())),
        group_name: Set(group),
    };
    let change_standing = OnConflict::columns([Column::WorkspaceId, Column::AccountId])
        .update_columns([Column::Role, Column::Limits, Column::GroupName])
        .to_owned();

    let insert = Entity::insert(row).on_conflict(change_standing);
    insert.exec_without_returning(db).await?;
    Ok(())
}

pub async fn find(db: &impl Db, workspace: Uuid, account: Uuid) -> Result<Option<StoredMember>> {
    let row = Entity::find_by_id((workspace, account)).one(db).await?;
    row.map(from_row).transpose()
}

/// The workspaces that a mapping has put an account in, those in the bin included.
pub async fn mapped_workspaces(db: &impl Db, account: Uuid) -> Result<Vec<Uuid>> {
    let rows = Entity::find()
        .filter(Column::AccountId.eq(account))
        .filter(Column::GroupName.is_not_null())
        .all(db)
        .await?;
    Ok(rows.into_iter().map(|row| row.workspace_id).collect())
}

fn from_row(row: Model) -> Result<StoredMember> {
    Ok(StoredMember {
        standing: to_standing(&row.role, row.read_secrets, row.limits.as_deref())?,
        group: row.group_name,
    })
}

/// Says whether the account was a member.
pub async fn remove(db: &impl Db, workspace: Uuid, account: Uuid) -> Result<bool> {
    let deleted = Entity::delete_by_id((workspace, account)).exec(db).await?;
    Ok(deleted.rows_affected > 0)
}

/// An account's roles, by workspace. Those in the bin are left out.
pub async fn roles(db: &impl Db, account: Uuid) -> Result<BTreeMap<Uuid, Role>> {
    let in_bin = binned_scope::Entity::find().filter(
        Expr::col((binned_scope::Entity, binned_scope::Column::Id))
            .equals((Entity, Column::WorkspaceId)),
    );
    let query = Entity::find()
        .filter(Column::AccountId.eq(account))
        .filter(Expr::not_exists(in_bin.into_query()));

    let mut roles = BTreeMap::new();
    for row in query.all(db).await? {
        roles.insert(row.workspace_id, from_word(&row.role)?);
    }
    Ok(roles)
}

/// An account's limits, by workspace.
pub async fn limits(db: &impl Db, account: Uuid) -> Result<BTreeMap<Uuid, Limits>> {
    let mut by_workspace = BTreeMap::new();
    for row in Entity::find()
        .filter(Column::AccountId.eq(account))
        .all(db)
        .await?
    {
        if let Some(text) = row.limits {
            by_workspace.insert(row.workspace_id, from_json(&text)?);
        }
    }
    Ok(by_workspace)
}

pub(super) fn limits_column(limits: Option<&Limits>) -> Option<String> {
    limits.map(json::text)
}

pub(super) fn to_standing(
    role: &str,
    read_secrets: bool,
    limits: Option<&str>,
) -> Result<Standing> {
    Ok(Standing {
        role: from_word(role)?,
        read_secrets,
        limits: limits.map(from_json).transpose()?.map(Arc::new),
    })
}

/// The users in a workspace, oldest account first.
pub async fn people(db: &impl Db, workspace: Uuid) -> Result<Vec<Member>> {
    let mut stored = by_account(db, workspace).await?;
    let users = account::Entity::find()
        .filter(account::Column::Id.in_subquery(member_ids(workspace)))
        .filter(account::Column::Kind.eq(word(AccountKind::User)))
        .order_by_asc(account::Column::Id)
        .all(db)
        .await?;

    let mut members = Vec::new();
    for user in users {
        if let Some(StoredMember { standing, group }) = stored.remove(&user.id) {
            members.push(Member {
                user_id: user.id,
                name: user.name,
                email: user.email,
                role: standing.role,
                limits: standing.own_limits(),
                group,
                disabled: user.disabled,
            });
        }
    }
    Ok(members)
}

/// The tokens of the services in a workspace, oldest first.
pub async fn service_tokens(db: &impl Db, workspace: Uuid) -> Result<Vec<Credential>> {
    let members = by_account(db, workspace).await?;
    let rows = credential::Entity::find()
        .filter(credential::Column::AccountId.in_subquery(member_ids(workspace)))
        .filter(credential::Column::AccountId.in_subquery(service_ids()))
        .filter(credential::Column::Kind.eq(word(CredentialKind::Token)))
        .order_by_asc(credential::Column::Id)
        .all(db)
        .await?;

    let mut tokens = Vec::new();
    for row in rows {
        if let Some(member) = members.get(&row.account_id) {
            let token = credentials::from_row(row)?;
            tokens.push(Credential::of_service(token, &member.standing));
        }
    }
    Ok(tokens)
}

/// Takes a workspace's services out of it. Those that are in no other go, with their tokens.
pub async fn remove_services(db: &impl Db, workspace: Uuid) -> Result<()> {
    Entity::delete_many()
        .filter(Column::WorkspaceId.eq(workspace))
        .filter(Column::AccountId.in_subquery(service_ids()))
        .exec(db)
        .await?;

    let all_members = Entity::find().select_only().column(Column::AccountId);
    account::Entity::delete_many()
        .filter(account::Column::Kind.eq(word(AccountKind::Service)))
        .filter(account::Column::Id.not_in_subquery(all_members.into_query()))
        .exec(db)
        .await?;
    Ok(())
}

async fn by_account(db: &impl Db, workspace: Uuid) -> Result<HashMap<Uuid, StoredMember>> {
    let query = Entity::find().filter(Column::WorkspaceId.eq(workspace));

    let mut members = HashMap::new();
    for row in query.all(db).await? {
        members.insert(row.account_id, from_row(row)?);
    }
    Ok(members)
}

/// A subquery for the workspaces that an account owns, those in the bin included.
pub(super) fn owned_by(account: Uuid) -> SelectStatement {
    Entity::find()
        .select_only()
        .column(Column::WorkspaceId)
        .filter(Column::AccountId.eq(account))
        .filter(Column::Role.eq(word(Role::Owner)))
        .into_query()
}

fn member_ids(workspace: Uuid) -> SelectStatement {
    Entity::find()
        .select_only()
        .column(Column::AccountId)
        .filter(Column::WorkspaceId.eq(workspace))
        .into_query()
}

pub(super) fn service_ids() -> SelectStatement {
    account::Entity::find()
        .select_only()
        .column(account::Column::Id)
        .filter(account::Column::Kind.eq(word(AccountKind::Service)))
        .into_query()
}
