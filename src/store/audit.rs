//! The audit log. Nothing changes or removes an entry.

use entity::audit_entry::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use super::{Db, insert_all};
use crate::model::{AuditEntry, Result, Uuid};

pub async fn insert(db: &impl Db, entries: Vec<AuditEntry>) -> Result<()> {
    let to_row = |AuditEntry {
                      id,
                      workspace_id,
                      at,
                      actor,
                      actor_id,
                      action,
                      target_id,
                      target_name,
                  }| Model {
        id,
        workspace_id,
        at,
        actor,
        actor_id,
        action,
        target_id,
        target_name,
    };
    insert_all::<Entity>(db, entries.into_iter().map(to_row)).await
}

/// Newest first. With no workspace, the whole server's.
pub async fn list(
    db: &impl Db,
    workspace: Option<Uuid>,
    before: Option<Uuid>,
    limit: u64,
) -> Result<Vec<AuditEntry>> {
    let query = Entity::find()
        .apply_if(workspace, |query, id| {
            query.filter(Column::WorkspaceId.eq(id))
        })
        .apply_if(before, |query, id| query.filter(Column::Id.lt(id)));
    let from_row = |Model {
                        id,
                        workspace_id,
                        at,
                        actor,
                        actor_id,
                        action,
                        target_id,
                        target_name,
                    }| AuditEntry {
        id,
        workspace_id,
        at,
        actor,
        actor_id,
        action,
        target_id,
        target_name,
    };
    Ok(query
        .order_by_desc(Column::Id)
        .limit(limit)
        .all(db)
        .await?
        .into_iter()
        .map(from_row)
        .collect())
}
