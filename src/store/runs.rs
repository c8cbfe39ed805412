//! Runs.

use entity::run::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use super::{Db, from_json, from_word, insert_all, run, word};
use crate::model::{Result, Run, RunStatus, Uuid, json, now};

/// A run whose replica has been silent this long died with it.
const SILENCE: chrono::Duration = chrono::Duration::seconds(15);

fn from_row(row: Model) -> Result<Run> {
    let status = match from_word(&row.status)? {
        RunStatus::Running if row.seen_at + SILENCE < now() => RunStatus::Cancelled,
        status => status,
    };
    let run: Run = from_json(&row.record)?;
    Ok(Run {
        status,
        finished_at: run
            .finished_at
            .or((status != RunStatus::Running).then_some(row.seen_at)),
        ..run
    })
}

pub async fn insert(db: &impl Db, run: &Run) -> Result<()> {
    let row = Model {
        id: run.id,
        project_id: run.project_id,
        status: word(run.status),
        record: json::text(run),
        seen_at: now(),
    };
    insert_all::<Entity>(db, [row].into_iter()).await
}

/// Stores its progress, and its status unless it was cancelled meanwhile.
pub async fn update(db: &impl Db, progress: &Run) -> Result<()> {
    let sql = "UPDATE run SET record = $2, seen_at = $3, status = CASE WHEN status = 'running' THEN $4 ELSE status END WHERE id = $1";
    run(
        db,
        sql,
        [
            progress.id.into(),
            json::text(progress).into(),
            now().into(),
            word(progress.status).into(),
        ],
    )
    .await
    .map(drop)
}

/// One run, or with no id all of them.
pub async fn cancel(db: &impl Db, id: Option<Uuid>) -> Result<()> {
    let query = Entity::update_many().col_expr(
        Column::Status,
        sea_orm::sea_query::Expr::value(word(RunStatus::Cancelled)),
    );
    query
        .filter(Column::Status.eq(word(RunStatus::Running)))
        .apply_if(id, |query, id| query.filter(Column::Id.eq(id)))
        .exec(db)
        .await?;
    Ok(())
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Run>> {
    Entity::find_by_id(id)
        .one(db)
        .await?
        .map(from_row)
        .transpose()
}

/// Newest first.
pub async fn list(
    db: &impl Db,
    project: Uuid,
    before: Option<Uuid>,
    limit: u64,
) -> Result<Vec<Run>> {
    let query = Entity::find()
        .filter(Column::ProjectId.eq(project))
        .apply_if(before, |query, id| query.filter(Column::Id.lt(id)));
    query
        .order_by_desc(Column::Id)
        .limit(limit)
        .all(db)
        .await?
        .into_iter()
        .map(from_row)
        .collect()
}

/// Removes those that began before `oldest` and have ended.
pub async fn prune(db: &impl Db, oldest: Uuid) -> Result<()> {
    run(
        db,
        "DELETE FROM run WHERE id < $1 AND seen_at < $2",
        [oldest.into(), (now() - SILENCE).into()],
    )
    .await
    .map(drop)
}
