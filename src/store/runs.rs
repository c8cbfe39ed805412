//! Runs.

use chrono::Duration;
use entity::run::{Column, Entity, Model};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, SimpleExpr},
};

use super::{Db, from_json, from_word, insert_all, word};
use crate::model::{Result, Run, RunStatus, Uuid, json, now};

/// A run whose replica has been silent this long died with it.
const SILENCE: Duration = Duration::seconds(15);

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

/// Stores the run's progress, and its status unless it was cancelled meanwhile.
pub async fn update(db: &impl Db, run: &Run) -> Result<()> {
    let status = Expr::case(has_status(RunStatus::Running), word(run.status))
        .finally(Expr::col(Column::Status));

    Entity::update_many()
        .col_expr(Column::Status, status.into())
        .col_expr(Column::Record, Expr::value(json::text(run)))
        .col_expr(Column::SeenAt, Expr::value(now()))
        .filter(Column::Id.eq(run.id))
        .exec(db)
        .await?;
    Ok(())
}

/// Cancels one run, or with no id all of them.
pub async fn cancel(db: &impl Db, id: Option<Uuid>) -> Result<()> {
    let mut update = Entity::update_many()
        .col_expr(Column::Status, Expr::value(word(RunStatus::Cancelled)))
        .filter(has_status(RunStatus::Running));
    if let Some(id) = id {
        update = update.filter(Column::Id.eq(id));
    }
    update.exec(db).await?;
    Ok(())
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Run>> {
    let row = Entity::find_by_id(id).one(db).await?;
    row.map(from_row).transpose()
}

/// Newest first.
pub async fn list(
    db: &impl Db,
    project_id: Uuid,
    before: Option<Uuid>,
    limit: u64,
) -> Result<Vec<Run>> {
    let mut query = Entity::find()
        .filter(Column::ProjectId.eq(project_id))
        .order_by_desc(Column::Id)
        .limit(limit);
    if let Some(id) = before {
        query = query.filter(Column::Id.lt(id));
    }

    let rows = query.all(db).await?;
    rows.into_iter().map(from_row).collect()
}

/// Removes the runs that began before `oldest_kept` and have ended.
pub async fn prune(db: &impl Db, oldest_kept: Uuid) -> Result<()> {
    Entity::delete_many()
        .filter(Column::Id.lt(oldest_kept))
        .filter(Column::SeenAt.lt(now() - SILENCE))
        .exec(db)
        .await?;
    Ok(())
}

fn has_status(status: RunStatus) -> SimpleExpr {
    Column::Status.eq(word(status))
}

fn from_row(row: Model) -> Result<Run> {
    let mut run: Run = from_json(&row.record)?;
    run.status = from_word(&row.status)?;

    let is_silent = row.seen_at + SILENCE < now();
    if run.is_running() && is_silent {
        run.status = RunStatus::Cancelled;
    }
    if !run.is_running() && run.finished_at.is_none() {
        run.finished_at = Some(row.seen_at);
    }
    Ok(run)
}
