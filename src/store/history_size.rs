//! How large history is, and the queries that cut it down. They speak of places in history, which
//! are ids.

use entity::{
    execution::{Column, Entity},
    scope,
};
use sea_orm::{
    ColumnTrait, DbBackend, EntityTrait, FromQueryResult, Order, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
    sea_query::{Expr, ExprTrait, Query},
};

use super::{Db, executions::PLACE, word};
use crate::model::{Kind, Result, Uuid};

/// The bytes of an execution. Neither database reads a value to tell its `octet_length`.
const BYTES: &str = "octet_length(record) + octet_length(bodies) + (\
    SELECT coalesce(sum(octet_length(bytes)), 0) \
    FROM execution_part WHERE execution_id = execution.id)";

/// So much is deleted in one transaction, for which other writers have to wait.
pub(super) const BATCH_ROWS: u64 = 500;
pub(super) const BATCH_BYTES: i64 = 4 << 20;

#[derive(FromQueryResult)]
struct Measured {
    id: Uuid,
    bytes: i64,
}

fn place() -> Expr {
    Expr::cust(PLACE)
}

fn measured(expression: String) -> Select<Entity> {
    let as_integer = Expr::cust(format!("CAST({expression} AS BIGINT)"));
    Entity::find().select_only().column_as(as_integer, "bytes")
}

pub async fn of_execution(db: &impl Db, id: Uuid) -> Result<usize> {
    let query = measured(BYTES.into()).filter(Column::Id.eq(id));
    let bytes: Option<i64> = query.into_tuple().one(db).await?;
    Ok(bytes.unwrap_or(0) as usize)
}

/// The bytes of a project's executions that are newer than `after`.
pub async fn of_project(db: &impl Db, project_id: Uuid, after: Uuid) -> Result<u64> {
    let query = measured(format!("coalesce(sum({BYTES}), 0)"))
        .filter(Column::ProjectId.eq(project_id))
        .filter(place().gt(after));
    let bytes: Option<i64> = query.into_tuple().one(db).await?;
    Ok(bytes.unwrap_or(0) as u64)
}

/// The ids of all projects, since each has a history of its own.
pub async fn projects(db: &impl Db) -> Result<Vec<Uuid>> {
    let query = scope::Entity::find()
        .select_only()
        .column(scope::Column::Id)
        .filter(scope::Column::Kind.eq(word(Kind::Project)));
    Ok(query.into_tuple().all(db).await?)
}

/// The newest execution that is not among a project's `count` newest.
pub async fn newest_past_count(db: &impl Db, project_id: Uuid, count: u32) -> Result<Option<Uuid>> {
    let query = Entity::find()
        .select_only()
        .expr(place())
        .filter(Column::ProjectId.eq(project_id))
        .order_by_desc(place())
        .offset(u64::from(count));
    Ok(query.into_tuple().one(db).await?)
}

/// The newest execution that, with all those after it, takes more than `bytes`.
pub async fn newest_past_size(db: &impl Db, project_id: Uuid, bytes: u64) -> Result<Option<Uuid>> {
    let running_totals = measured(format!("sum({BYTES}) OVER (ORDER BY {PLACE} DESC)"))
        .column_as(place(), "place")
        .filter(Column::ProjectId.eq(project_id));
    let query = Query::select()
        .column("place")
        .from_subquery(running_totals.into_query(), "totals")
        .and_where(Expr::col("bytes").gt(bytes as i64))
        .order_by("place", Order::Desc)
        .limit(1)
        .take();

    match db.query_one(&query).await? {
        Some(row) => Ok(Some(row.try_get("", "place")?)),
        None => Ok(None),
    }
}

/// The ids of the oldest executions up to `newest`, as many as one transaction should delete.
pub async fn oldest_batch(db: &impl Db, project_id: Uuid, newest: Uuid) -> Result<Vec<Uuid>> {
    let query = measured(BYTES.into())
        .column(Column::Id)
        .filter(Column::ProjectId.eq(project_id))
        .filter(place().lte(newest))
        .order_by_asc(place())
        .limit(BATCH_ROWS);

    let mut ids = Vec::new();
    let mut total_bytes = 0;
    for execution in query.into_model::<Measured>().all(db).await? {
        if total_bytes >= BATCH_BYTES {
            break;
        }
        total_bytes += execution.bytes;
        ids.push(execution.id);
    }
    Ok(ids)
}

pub async fn delete_batch(db: &impl Db, ids: Vec<Uuid>) -> Result<()> {
    if db.get_database_backend() == DbBackend::Postgres {
        // Otherwise the changed pages pile up in the system's cache, and every commit waits while
        // the next checkpoint writes all of them.
        let write_at_once = "SET LOCAL backend_flush_after = '256kB'";
        db.execute_unprepared(write_at_once).await?;
    }

    Entity::delete_many()
        .filter(Column::Id.is_in(ids))
        .exec(db)
        .await?;
    Ok(())
}
