//! Copies every row of a SQLite database into an empty PostgreSQL one.

use std::collections::BTreeMap;

use entity::{
    account, audit_entry, base, bin_entry, binned_scope, change_entry, credential, data_key,
    execution, execution_override, execution_part, execution_summary, group_mapping, member,
    output, release, release_value, run, scope, scope_version, secret_store, sign_on_list,
    sign_on_state, sign_on_subject, upload, variable, variable_version,
};
use sea_orm::{
    EntityTrait, IntoActiveModel, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use super::{Db, Tx, insert_all, select_tuples};
use crate::model::{Error, Result};
use entity::approval;

/// How many rows are in memory at once. The second is for tables whose rows are megabytes.
const ROWS: i64 = 100;
const LARGE_ROWS: i64 = 4;

/// The migrations fill these, in the target as in the source.
const NOT_COPIED: [&str; 2] = ["seaql_migrations", "heartbeat"];

const FOREIGN_KEYS_TO_OWN_TABLE: &str = "\
    SELECT conrelid::regclass::text, quote_ident(conname) FROM pg_constraint \
    WHERE contype = 'f' AND conrelid = confrelid \
    AND conrelid IN ('scope'::regclass, 'credential'::regclass)";

/// The number of rows in each table.
pub type RowCounts = BTreeMap<String, i64>;

/// Both must have this release's schema, and nothing may write to the source meanwhile.
pub async fn copy_rows(source: &impl Db, target: &Tx) -> Result<RowCounts> {
    // A row may refer to a later one of its table, as a request does that was moved to a new folder.
    set_own_table_keys(target, "DEFERRABLE INITIALLY DEFERRED").await?;

    // Each table follows those that it refers to.
    copy_table::<data_key::Entity>(source, target, ROWS).await?;
    copy_table::<account::Entity>(source, target, ROWS).await?;
    copy_table::<credential::Entity>(source, target, ROWS).await?;
    copy_table::<scope::Entity>(source, target, ROWS).await?;
    copy_table::<member::Entity>(source, target, ROWS).await?;
    copy_table::<group_mapping::Entity>(source, target, ROWS).await?;
    copy_table::<sign_on_subject::Entity>(source, target, ROWS).await?;
    copy_table::<sign_on_list::Entity>(source, target, ROWS).await?;
    copy_table::<sign_on_state::Entity>(source, target, ROWS).await?;
    copy_table::<variable::Entity>(source, target, ROWS).await?;
    copy_table::<scope_version::Entity>(source, target, ROWS).await?;
    copy_table::<variable_version::Entity>(source, target, ROWS).await?;
    copy_table::<bin_entry::Entity>(source, target, ROWS).await?;
    copy_table::<binned_scope::Entity>(source, target, ROWS).await?;
    copy_table::<change_entry::Entity>(source, target, ROWS).await?;
    copy_table::<output::Entity>(source, target, ROWS).await?;
    copy_table::<release::Entity>(source, target, LARGE_ROWS).await?;
    copy_table::<release_value::Entity>(source, target, ROWS).await?;
    copy_table::<secret_store::Entity>(source, target, ROWS).await?;
    copy_table::<upload::Entity>(source, target, LARGE_ROWS).await?;
    copy_table::<base::Entity>(source, target, LARGE_ROWS).await?;
    copy_table::<run::Entity>(source, target, ROWS).await?;
    copy_table::<execution::Entity>(source, target, ROWS).await?;
    copy_table::<execution_override::Entity>(source, target, ROWS).await?;
    copy_table::<execution_part::Entity>(source, target, LARGE_ROWS).await?;
    copy_table::<execution_summary::Entity>(source, target, ROWS).await?;
    copy_table::<approval::Entity>(source, target, LARGE_ROWS).await?;
    copy_table::<audit_entry::Entity>(source, target, ROWS).await?;

    let check_now = "SET CONSTRAINTS ALL IMMEDIATE";
    target.execute_unprepared(check_now).await?;
    set_own_table_keys(target, "NOT DEFERRABLE").await?;

    compare_counts(source, target).await
}

async fn set_own_table_keys(target: &Tx, timing: &str) -> Result<()> {
    let keys: Vec<(String, String)> = select_tuples(target, FOREIGN_KEYS_TO_OWN_TABLE, []).await?;
    for (table, key) in keys {
        let change = format!("ALTER TABLE {table} ALTER CONSTRAINT {key} {timing}");
        target.execute_unprepared(&change).await?;
    }
    Ok(())
}

async fn copy_table<E: EntityTrait>(source: &impl Db, target: &Tx, at_once: i64) -> Result<()>
where
    E::Model: IntoActiveModel<E::ActiveModel>,
    E::ActiveModel: Send,
{
    let end_of_batch = format!(
        "SELECT max(rowid) FROM \
         (SELECT rowid FROM \"{}\" WHERE rowid > $1 ORDER BY rowid LIMIT $2)",
        E::default().table_name()
    );

    let mut last_copied = 0_i64;
    loop {
        let values = [last_copied.into(), at_once.into()];
        let found: Vec<Option<i64>> = select_tuples(source, &end_of_batch, values).await?;
        let Some(&Some(last)) = found.first() else {
            return Ok(());
        };

        let batch = E::find().filter(Expr::cust("rowid").between(last_copied + 1, last));
        insert_all::<E>(target, batch.all(source).await?.into_iter()).await?;
        last_copied = last;
    }
}

/// This goes by the source's own list of tables, so it also notices one that was never copied.
async fn compare_counts(source: &impl Db, target: &Tx) -> Result<RowCounts> {
    let all_tables =
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'";

    let mut counts = RowCounts::new();
    for table in select_tuples::<String>(source, all_tables, []).await? {
        if NOT_COPIED.contains(&table.as_str()) {
            continue;
        }

        let rows = count(source, &table).await?;
        let copied = count(target, &table).await?;
        if copied != rows {
            let message =
                format!("The table `{table}` has {rows} rows, but its copy has {copied}.");
            return Err(Error::Unavailable(message));
        }
        counts.insert(table, rows);
    }
    Ok(counts)
}

async fn count(db: &impl Db, table: &str) -> Result<i64> {
    let sql = format!("SELECT count(*) FROM \"{}\"", table.replace('"', "\"\""));
    let counts: Vec<i64> = select_tuples(db, &sql, []).await?;
    Ok(counts.into_iter().sum())
}
