//! What concerns a workspace as a whole.

use entity::scope;
use sea_orm::{
    ColumnTrait, DbBackend, EntityTrait, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use super::{Db, Tx, run};
use crate::model::{Error, Kind, Result, Uuid};

/// Raises the workspace's generation. That makes every replica's cache of it stale, and locks its
/// row, so other changes wait for this transaction.
pub async fn lock_for_change(tx: &Tx, workspace: Uuid) -> Result<()> {
    let next_generation = Expr::col(scope::Column::Generation).add(1);
    let updated = scope::Entity::update_many()
        .col_expr(scope::Column::Generation, next_generation)
        .filter(scope::Column::Id.eq(workspace))
        .filter(scope::Column::Kind.eq(Kind::Workspace.noun()))
        .exec(tx)
        .await?;

    if updated.rows_affected == 0 {
        return Err(Error::NotFound("workspace"));
    }
    Ok(())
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
