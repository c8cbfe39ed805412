//! Bulk inserts, and raw SQL for the hot paths that the benchmarks measure.

use sea_orm::{
    ActiveModelTrait, DbBackend, EntityTrait, FromQueryResult, IntoActiveModel, Iterable,
    Statement, TryGetableMany, Value,
    sea_query::{Expr, Query},
};

use super::Db;
use crate::model::Result;

/// The most rows in one statement. Each count of rows makes a prepared statement of its own, and a
/// connection keeps 100 of those.
pub(super) const BATCH: usize = 100;

/// Building a statement takes longer than running it, so all full batches share one text. The
/// imports and copies of `benches/run` measure this.
pub(super) async fn insert_all<E: EntityTrait>(
    db: &impl Db,
    mut rows: impl ExactSizeIterator<Item = E::Model>,
) -> Result<()>
where
    E::Model: IntoActiveModel<E::ActiveModel>,
{
    let backend = db.get_database_backend();
    let mut text_of_full_batch = None;

    while rows.len() > 0 {
        let sql = if rows.len() >= BATCH {
            let text = text_of_full_batch.get_or_insert_with(|| insert_text::<E>(backend, BATCH));
            text.clone()
        } else {
            insert_text::<E>(backend, rows.len())
        };
        let values = rows.by_ref().take(BATCH).flat_map(values_of::<E>);
        let batch = Statement::from_sql_and_values(backend, sql, values);
        db.execute_raw(batch).await?;
    }
    Ok(())
}

pub(super) async fn insert_one<E: EntityTrait>(db: &impl Db, row: E::Model) -> Result<()>
where
    E::Model: IntoActiveModel<E::ActiveModel>,
{
    insert_all::<E>(db, std::iter::once(row)).await
}

/// The SQL that inserts this many rows, with a parameter for each column of each.
fn insert_text<E: EntityTrait>(backend: DbBackend, rows: usize) -> String {
    let mut insert = Query::insert();
    insert.into_table(E::default()).columns(E::Column::iter());
    for _ in 0..rows {
        insert.values_panic(E::Column::iter().map(|_| Expr::value(0)));
    }
    backend.build(&insert).sql
}

fn values_of<E: EntityTrait>(row: E::Model) -> impl Iterator<Item = Value>
where
    E::Model: IntoActiveModel<E::ActiveModel>,
{
    let mut row = row.into_active_model();
    E::Column::iter().filter_map(move |column| row.take(column).into_value())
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
