//! The audit log.

use entity::audit_entry::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{Db, from_word, insert_all, word};
use crate::model::{AuditEntry, Result, Uuid};

pub async fn insert(db: &impl Db, entries: Vec<AuditEntry>) -> Result<()> {
    insert_all::<Entity>(db, entries.into_iter().map(to_row)).await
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
        place: row.place,
        outcome: row.outcome.as_deref().map(from_word).transpose()?,
    })
}
