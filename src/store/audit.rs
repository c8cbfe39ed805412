//! The audit log. No entry is changed, and only failed sign-ins are ever removed.

use entity::audit_entry::{Column, Entity, Model};
use sea_orm::{
    ActiveModelTrait, ActiveValue::NotSet, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter,
    QueryOrder, QuerySelect,
};

use super::{Db, from_word, insert_all, word};
use crate::model::{AuditAction, AuditEntry, Result, Uuid};

pub async fn insert(db: &impl Db, entries: Vec<AuditEntry>) -> Result<()> {
    insert_all::<Entity>(db, entries.into_iter().map(to_row)).await
}

/// Writes only the columns that every release has had, for a database that is not migrated.
pub async fn insert_without_details(db: &impl Db, entry: AuditEntry) -> Result<()> {
    let mut row = to_row(entry).into_active_model().reset_all();
    row.actor_kind = NotSet;
    row.detail = NotSet;
    row.place = NotSet;
    row.outcome = NotSet;

    Entity::insert(row).exec_without_returning(db).await?;
    Ok(())
}

/// Keeps only the newest failed sign-ins of one user, or of those that name no user.
pub async fn trim_failed_sign_ins(db: &impl Db, user: Option<Uuid>, keep: u64) -> Result<()> {
    let is_failure = Column::Action.eq(word(AuditAction::UserSignInFailed));
    let is_of_user = match user {
        Some(id) => Column::TargetId.eq(id),
        None => Column::TargetId.is_null(),
    };

    let newest_surplus = Entity::find()
        .filter(is_failure.clone())
        .filter(is_of_user.clone())
        .order_by_desc(Column::Id)
        .offset(keep)
        .one(db)
        .await?;
    let Some(newest_surplus) = newest_surplus else {
        return Ok(());
    };

    Entity::delete_many()
        .filter(is_failure)
        .filter(is_of_user)
        .filter(Column::Id.lte(newest_surplus.id))
        .exec(db)
        .await?;
    Ok(())
}

/// Newest first. With no workspace, the whole server's.
pub async fn list(
    db: &impl Db,
    workspace: Option<Uuid>,
    before: Option<Uuid>,
    limit: u64,
) -> Result<Vec<AuditEntry>> {
    let mut query = Entity::find().order_by_desc(Column::Id).limit(limit);
    if let Some(workspace) = workspace {
        query = query.filter(Column::WorkspaceId.eq(workspace));
    }
    if let Some(before) = before {
        query = query.filter(Column::Id.lt(before));
    }

    let rows = query.all(db).await?;
    rows.into_iter().map(from_row).collect()
}

fn to_row(entry: AuditEntry) -> Model {
    Model {
        id: entry.id,
        workspace_id: entry.workspace_id,
        at: entry.at,
        actor: entry.actor,
        actor_id: entry.actor_id,
        actor_kind: entry.actor_kind.map(word),
        action: word(entry.action),
        target_id: entry.target_id,
        target_name: entry.target_name,
        detail: entry.detail,
        place: entry.place,
        outcome: entry.outcome.map(word),
    }
}

fn from_row(row: Model) -> Result<AuditEntry> {
    Ok(AuditEntry {
        id: row.id,
        workspace_id: row.workspace_id,
        at: row.at,
        actor: row.actor,
        actor_id: row.actor_id,
        actor_kind: row.actor_kind.as_deref().map(from_word).transpose()?,
        action: from_word(&row.action)?,
        target_id: row.target_id,
        target_name: row.target_name,
        detail: row.detail,
        place: row.place,
        outcome: row.outcome.as_deref().map(from_word).transpose()?,
    })
}
