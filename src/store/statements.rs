//! Bulk inserts, and raw SQL for the hot paths that the benchmarks measure.

use sea_orm::{
    ActiveModelTrait, DbBackend, EntityTrait, FromQueryResult, IntoActiveModel, Statement,
    TryGetableMany, Value,
};

use super::Db;
use crate::model::Result;

/// The most rows in one statement. Each count of rows makes a prepared statement of its own, and a
/// connection keeps 100 of those.
pub(super) const BATCH: usize = 100;

pub(super) async fn insert_all<E: EntityTrait>(
    db: &impl Db,
    mut rows: impl Iterator<Item = E::Model>,
) -> Result<()>
where
    E::Model: IntoActiveModel<E::ActiveModel>,
    E::ActiveModel: Send,
{
    loop {
        let mut batch = Vec::new();
        for row in rows.by_ref().take(BATCH) {
            batch.push(row.into_active_model().reset_all());
        }
        if batch.is_empty() {
            return Ok(());
        }
        E::insert_many(batch).exec_without_returning(db).await?;
    }
}

/// SQL that both databases read alike, with `$1` for the first value.
pub(super) fn statement(
    db: &impl Db,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Statement {
    let backend = db.get_database_backend();

    // SQLite plans `column = $1` again for each new value. A unary plus changes no value, and
    // lets it keep the plan.
    let sql = if backend == DbBackend::Sqlite {
        sql.replace("= $", "= +$")
    } else {
        sql.to_owned()
    };
    Statement::from_sql_and_values(backend, sql, values)
}

/// Returns the number of rows that it changed.
pub(super) async fn run(
    db: &impl Db,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<u64> {
    let outcome = db.execute_raw(statement(db, sql, values)).await?;
    Ok(outcome.rows_affected())
}

pub(super) async fn select<T: FromQueryResult>(
    db: &impl Db,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<Vec<T>> {
    let query = T::find_by_statement(statement(db, sql, values));
    Ok(query.all(db).await?)
}

/// The rows of a query as tuples, or as single values.
pub(super) async fn select_tuples<T: TryGetableMany>(
    db: &impl Db,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<Vec<T>> {
    let mut tuples = Vec::new();
    for row in db.query_all_raw(statement(db, sql, values)).await? {
        tuples.push(row.try_get_many_by_index()?);
    }
    Ok(tuples)
}
