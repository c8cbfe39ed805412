//! The change log of each workspace.

use entity::change_entry::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Value};

use super::{Db, Tx, run, word};
use crate::model::{Actor, Change, ChangeTarget, Result, Uuid, Verb, now};

/// Raw SQL, because benches/run measures every save.
const APPEND: &str = "\
    INSERT INTO change_entry \
        (workspace_id, number, at, actor_id, actor, action, target_id, target_name, project_id, \
         scope_id, revision) \
    VALUES ($1, (SELECT coalesce(max(number), 0) + 1 FROM change_entry WHERE workspace_id = $1), \
        $2, $3, $4, $5, $6, $7, $8, $9, $10)";

/// The transaction must hold the workspace's lock. Numbers then follow the order of the commits, so
/// that no entry can appear behind a reader's cursor.
pub async fn append(tx: &Tx, actor: &Actor, verb: Verb, target: ChangeTarget) -> Result<()> {
    let action = format!("{}.{}", word(target.subject), word(verb));
    let values: [Value; _] = [
        target.workspace_id.into(),
        now().into(),
        actor.id.into(),
        actor.name.as_str().into(),
        action.into(),
        target.id.into(),
        target.name.into(),
        target.project_id.into(),
        target.scope_id.into(),
        target.revision.into(),
    ];
    run(tx, APPEND, values).await?;
    Ok(())
}

/// Oldest first.
pub async fn after(db: &impl Db, workspace: Uuid, number: i64, limit: u64) -> Result<Vec<Change>> {
    let rows = Entity::find()
        .filter(Column::WorkspaceId.eq(workspace))
        .filter(Column::Number.gt(number))
        .order_by_asc(Column::Number)
        .limit(limit)
        .all(db)
        .await?;
    Ok(rows.into_iter().map(from_row).collect())
}

fn from_row(row: Model) -> Change {
    Change {
        number: row.number,
        at: row.at,
        actor: row.actor,
        actor_id: row.actor_id,
        action: row.action,
        target_id: row.target_id,
        target_name: row.target_name,
        workspace_id: row.workspace_id,
        project_id: row.project_id,
        scope_id: row.scope_id,
        revision: row.revision,
    }
}
