//! Runs.

use std::collections::HashSet;

use chrono::Duration;
use entity::run::{Column, Entity, Model};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    sea_query::{Expr, SimpleExpr},
};

use super::{Db, from_json, from_word, insert_one, word};
use crate::model::{DateTime, Result, Run, RunReason, RunStatus, Uuid, json, now};

/// A run whose replica has been silent this long died with it.
const SILENCE: Duration = Duration::seconds(15);

const ABANDONED: &str = "The server stopped without warning during the run. \
                         The last requests that it sent may be missing from the counts and history.";

/// The runs that are known to be going, however long the database has kept them from saying so.
pub type Alive = HashSet<Uuid>;

pub async fn insert(db: &impl Db, run: &Run) -> Result<()> {
    let row = Model {
        id: run.id,
        project_id: run.project_id,
        status: word(run.status),
        record: json::text(run),
        seen_at: now(),
    };
    insert_one::<Entity>(db, row).await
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

/// Only the status changes. The run's replica sees that, and stores how the run ended.
pub async fn cancel(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::Status, Expr::value(word(RunStatus::Cancelled)))
        .filter(Column::Id.eq(id))
        .filter(has_status(RunStatus::Running))
        .exec(db)
        .await?;
    Ok(())
}

pub async fn is_cancelled(db: &impl Db, id: Uuid) -> Result<bool> {
    let query = Entity::find_by_id(id)
        .select_only()
        .column(Column::Id)
        .filter(has_status(RunStatus::Cancelled));
    let found: Option<Uuid> = query.into_tuple().one(db).await?;
    Ok(found.is_some())
}

/// Ends the runs that a crash left unfinished. This is for the start of a server that has the
/// database to itself, and so need not wait for their silence.
pub async fn end_abandoned(db: &impl Db) -> Result<()> {
    let rows = Entity::find()
        .filter(Column::SeenAt.gte(now() - SILENCE))
        .all(db)
        .await?;

    for row in rows {
        let mut run: Run = from_json(&row.record)?;
        if run.is_running() {
            mark_as_abandoned(&mut run, row.seen_at);
            update(db, &run).await?;
        }
    }
    Ok(())
}

pub async fn find(db: &impl Db, id: Uuid, alive: &Alive) -> Result<Option<Run>> {
    let row = Entity::find_by_id(id).one(db).await?;
    row.map(|row| from_row(row, alive)).transpose()
}

/// Newest first.
pub async fn list(
    db: &impl Db,
    project_id: Uuid,
    before: Option<Uuid>,
    limit: u64,
    alive: &Alive,
) -> Result<Vec<Run>> {
    let mut query = Entity::find()
        .filter(Column::ProjectId.eq(project_id))
        .order_by_desc(Column::Id)
        .limit(limit);
    if let Some(id) = before {
        query = query.filter(Column::Id.lt(id));
    }

    let rows = query.all(db).await?;
    rows.into_iter().map(|row| from_row(row, alive)).collect()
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

/// The record is what the run's replica last said. The row adds what others know: that the run was
/// cancelled, or that the replica has gone silent.
fn from_row(row: Model, alive: &Alive) -> Result<Run> {
    let mut run: Run = from_json(&row.record)?;
    let status: RunStatus = from_word(&row.status)?;
    let is_silent = row.seen_at + SILENCE < now();

    if run.is_running() && is_silent && !alive.contains(&row.id) {
        mark_as_abandoned(&mut run, row.seen_at);
    } else if status == RunStatus::Cancelled && run.status != RunStatus::Cancelled {
        // `finished_at` stays as the replica left it, so it is unset while a request is in flight.
        run.status = RunStatus::Cancelled;
        run.reason = Some(RunReason::Cancelled);
        run.error = Some(RunReason::Cancelled.sentence().to_owned());
    } else if !run.is_running() && !run.has_finished() {
        // The first release stored no time for a run whose executions it could not store.
        run.finished_at = Some(row.seen_at);
    }
    Ok(run)
}

fn mark_as_abandoned(run: &mut Run, last_seen: DateTime) {
    run.cancel(RunReason::ServerStopped, Some(ABANDONED.to_owned()));
    run.finished_at = Some(last_seen);
}
