//! What concerns a workspace as a whole.

use entity::scope;
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use super::Tx;
use crate::model::{Error, Result, Uuid};

/// Raises the workspace's generation. That makes every replica's cache of it stale, and locks its
/// row, so other changes wait for this transaction.
pub async fn lock_for_change(tx: &Tx, workspace: Uuid) -> Result<()> {
    let next_generation = Expr::col(scope::Column::Generation).add(1);
    let updated = scope::Entity::update_many()
        .col_expr(scope::Column::Generation, next_generation)
        .filter(scope::Column::Id.eq(workspace))
        .exec(tx)
        .await?;

    if updated.rows_affected == 0 {
        return Err(Error::NotFound("workspace"));
    }
    Ok(())
}
