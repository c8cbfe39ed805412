//! Approvals.

use std::collections::{BTreeSet, HashMap};

use entity::{
    approval::{Column, Entity, Model},
    scope,
};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, FromQueryResult, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select, sea_query::Expr,
};
use serde::{Deserialize, Serialize};

use super::{
    Db,
    columns::{from_json, from_word, word},
    insert_one,
    scopes::hidden::is_live,
};
use crate::model::{Approval, ApprovalStatus, DateTime, Result, Uuid, json, now};

/// What an approval is good for.
#[derive(Clone, Copy)]
pub struct CallIdentity<'a> {
    pub account_id: Uuid,
    pub request_id: Uuid,
    pub fingerprint: &'a str,
}

impl CallIdentity<'_> {
    fn condition(self) -> Condition {
        Condition::all()
            .add(Column::AccountId.eq(self.account_id))
            .add(Column::RequestId.eq(self.request_id))
            .add(Column::Fingerprint.eq(self.fingerprint))
    }
}

/// The parts of a request that can be long, and that lists leave out.
#[derive(Serialize, Deserialize)]
struct Contents {
    body: Option<String>,
    messages: Vec<String>,
}

#[derive(FromQueryResult)]
struct ListedRow {
    id: Uuid,
    status: String,
    record: String,
    decided_by: Option<String>,
    expires_at: DateTime,
}

pub async fn insert(db: &impl Db, approval: &Approval, fingerprint: &str) -> Result<()> {
    let mut call = approval.call.clone();
    let contents = Contents {
        body: call.request.body.take(),
        messages: std::mem::take(&mut call.request.messages),
    };
    let row = Model {
        id: approval.id,
        workspace_id: call.workspace_id,
        project_id: call.project_id,
        account_id: call.actor_id,
        request_id: call.request_id,
        fingerprint: fingerprint.to_owned(),
        status: word(approval.status),
        record: json::text(&call),
        contents: json::text(&contents),
        decided_by: None,
        expires_at: approval.expires_at,
    };
    insert_one::<Entity>(db, row).await
}

/// Without its request's body and messages.
pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Approval>> {
    Ok(read(db, Entity::find_by_id(id)).await?.pop())
}

/// The same, but only if it was asked for this call.
pub async fn find_for(db: &impl Db, id: Uuid, call: CallIdentity<'_>) -> Result<Option<Approval>> {
    let query = Entity::find_by_id(id).filter(call.condition());
    Ok(read(db, query).await?.pop())
}

pub async fn add_contents(db: &impl Db, approval: &mut Approval) -> Result<()> {
    let query = Entity::find_by_id(approval.id)
        .select_only()
        .column(Column::Contents);
    let stored: Option<String> = query.into_tuple().one(db).await?;
    if let Some(text) = stored {
        let contents: Contents = from_json(&text)?;
        approval.call.request.body = contents.body;
        approval.call.request.messages = contents.messages;
    }
    Ok(())
}

/// The newest one for a call that is pending or approved.
pub async fn find_open(db: &impl Db, call: CallIdentity<'_>) -> Result<Option<Approval>> {
    let is_open = Condition::any()
        .add(has_status(ApprovalStatus::Pending))
        .add(has_status(ApprovalStatus::Approved));
    let query = Entity::find()
        .filter(call.condition())
        .filter(is_open)
        .order_by_desc(Column::Id)
        .limit(1);
    Ok(read(db, query).await?.pop())
}

/// Newest first.
pub async fn list(
    db: &impl Db,
    workspace: Uuid,
    status: Option<ApprovalStatus>,
    before: Option<Uuid>,
    limit: u64,
) -> Result<Vec<Approval>> {
    let query = Entity::find()
        .filter(Column::WorkspaceId.eq(workspace))
        .filter(Column::Id.lt(before.unwrap_or(Uuid::max())))
        .filter(Condition::all().add_option(status.map(has_status)))
        .filter(is_in_live_project())
        .order_by_desc(Column::Id)
        .limit(limit);
    read(db, query).await
}

pub async fn count_pending(db: &impl Db, account: Uuid) -> Result<u64> {
    let query = Entity::find()
        .filter(Column::AccountId.eq(account))
        .filter(has_status(ApprovalStatus::Pending));
    Ok(query.count(db).await?)
}

/// The ids of all that are pending, by workspace.
pub async fn pending_ids(db: &impl Db) -> Result<HashMap<Uuid, BTreeSet<Uuid>>> {
    let query = Entity::find()
        .select_only()
        .columns([Column::WorkspaceId, Column::Id])
        .filter(has_status(ApprovalStatus::Pending));
    let pairs: Vec<(Uuid, Uuid)> = query.into_tuple().all(db).await?;

    let mut by_workspace: HashMap<Uuid, BTreeSet<Uuid>> = HashMap::new();
    for (workspace, id) in pairs {
        by_workspace.entry(workspace).or_default().insert(id);
    }
    Ok(by_workspace)
}

/// Stores a decision. Says whether the approval was still pending.
pub async fn decide(db: &impl Db, decided: &Approval) -> Result<bool> {
    let updated = Entity::update_many()
        .col_expr(Column::Status, Expr::value(word(decided.status)))
        .col_expr(Column::DecidedBy, Expr::value(decided.decided_by.clone()))
        .col_expr(Column::ExpiresAt, Expr::value(decided.expires_at))
        .filter(Column::Id.eq(decided.id))
        .filter(has_status(ApprovalStatus::Pending))
        .exec(db)
        .await?;
    Ok(updated.rows_affected > 0)
}

/// Marks it as used. Says whether it was approved for this call, and unused.
pub async fn spend(db: &impl Db, id: Uuid, call: CallIdentity<'_>) -> Result<bool> {
    let updated = Entity::update_many()
        .col_expr(Column::Status, Expr::value(word(ApprovalStatus::Used)))
        .filter(Column::Id.eq(id))
        .filter(call.condition())
        .filter(has_status(ApprovalStatus::Approved))
        .exec(db)
        .await?;
    Ok(updated.rows_affected > 0)
}

/// Removes those whose time ran out before `oldest_kept`.
pub async fn prune(db: &impl Db, oldest_kept: DateTime) -> Result<()> {
    Entity::delete_many()
        .filter(Column::ExpiresAt.lt(oldest_kept))
        .exec(db)
        .await?;
    Ok(())
}

fn has_status(status: ApprovalStatus) -> Condition {
    let can_expire = [ApprovalStatus::Pending, ApprovalStatus::Approved];
    let stored = Condition::all().add(Column::Status.eq(word(status)));
    match status {
        ApprovalStatus::Pending | ApprovalStatus::Approved => {
            stored.add(Column::ExpiresAt.gt(now()))
        }
        ApprovalStatus::Denied | ApprovalStatus::Used => stored,
        ApprovalStatus::Expired => Condition::all()
            .add(Column::Status.is_in(can_expire.map(word)))
            .add(Column::ExpiresAt.lte(now())),
    }
}

fn is_in_live_project() -> Expr {
    let is_its_project = sea_orm::ExprTrait::equals(
        Expr::col((scope::Entity, scope::Column::Id)),
        (Entity, Column::ProjectId),
    );
    let project = scope::Entity::find()
        .filter(is_its_project)
        .filter(is_live());
    Expr::exists(project.into_query())
}

async fn read(db: &impl Db, query: Select<Entity>) -> Result<Vec<Approval>> {
    let columns = [
        Column::Id,
        Column::Status,
        Column::Record,
        Column::DecidedBy,
        Column::ExpiresAt,
    ];
    let rows = query
        .select_only()
        .columns(columns)
        .into_model()
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

fn from_row(row: ListedRow) -> Result<Approval> {
    let status = match from_word(&row.status)? {
        ApprovalStatus::Pending | ApprovalStatus::Approved if row.expires_at <= now() => {
            ApprovalStatus::Expired
        }
        stored => stored,
    };
    Ok(Approval {
        id: row.id,
        status,
        call: from_json(&row.record)?,
        decided_by: row.decided_by,
        expires_at: row.expires_at,
    })
}
