//! What concerns a workspace as a whole.

use sea_orm::DbBackend;

use super::{Db, Tx, run, select_tuples};
use crate::model::{Error, Result, Uuid};

/// Raises the workspace's generation, and returns the new one. That makes every replica's cache of
/// it stale, and locks its row, so other changes wait for this transaction.
///
/// Raw SQL, because benches/run measures every save.
pub async fn lock_for_change(tx: &Tx, workspace: Uuid) -> Result<i64> {
    let sql = "UPDATE scope SET generation = generation + 1 WHERE id = $1 RETURNING generation";
    let mut generations = select_tuples(tx, sql, [workspace.into()]).await?;
    generations.pop().ok_or(Error::NotFound("workspace"))
}

/// Makes the others wait that write or delete the workspace's outputs and runs. Each of them
/// reaches those rows in an order of its own, which could otherwise end in a deadlock.
///
/// A transaction that needs several workspaces locks them in the order of their ids.
pub async fn lock_own_data(tx: &Tx, workspace: Uuid) -> Result<()> {
    // SQLite has one writer at a time.
    if tx.get_database_backend() == DbBackend::Sqlite {
        return Ok(());
    }

    let (_time, random_half) = workspace.as_u64_pair();
    let key = random_half.cast_signed();
    run(tx, "SELECT pg_advisory_xact_lock($1)", [key.into()]).await?;
    Ok(())
}
