//! The positions of the folders and requests that share a parent. They run from 0 with no gap.
//!
//! Each function takes the scope that is being placed, and the folder that it stands in, which is
//! `None` at the top of its project.

use entity::scope::{Column, Entity};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter, QuerySelect,
    sea_query::{Expr, ExprTrait},
};

use super::{Part, hidden::is_live};
use crate::{
    model::{Kind, Meta, Result, Uuid},
    store::Db,
};

const IDS_AT_ONCE: usize = 1_000;

/// The position after the last of the siblings.
pub async fn next_position(db: &impl Db, placed: &Meta, parent: Option<Uuid>) -> Result<u32> {
    let last: Option<Option<i32>> = Entity::find()
        .select_only()
        .expr(Expr::col(Column::Position).max())
        .filter(siblings(placed, parent))
        .into_tuple()
        .one(db)
        .await?;
    Ok(last.flatten().map_or(0, |last| last as u32 + 1))
}

/// Makes room at `position`: the siblings from there on move one place later.
pub async fn open_gap(
    db: &impl Db,
    placed: &Meta,
    parent: Option<Uuid>,
    position: u32,
) -> Result<()> {
    let moved = siblings(placed, parent).add(Column::Position.gte(i64::from(position)));
    shift(db, moved, 1).await
}

/// Fills the room left at `position`: the siblings after it move one place earlier.
pub async fn close_gap(
    db: &impl Db,
    placed: &Meta,
    parent: Option<Uuid>,
    position: u32,
) -> Result<()> {
    let moved = siblings(placed, parent).add(Column::Position.gt(i64::from(position)));
    shift(db, moved, -1).await
}

/// Like a shift, this is no change to the scope, and makes no version.
pub async fn set_position(db: &impl Db, id: Uuid, position: u32) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::Position, Expr::value(position as i32))
        .filter(Column::Id.eq(id))
        .exec(db)
        .await?;
    Ok(())
}

/// Moves each of these by the same number of places.
pub async fn shift_among(db: &impl Db, ids: &[Uuid], step: i32) -> Result<()> {
    for batch in ids.chunks(IDS_AT_ONCE) {
        let moved = Condition::all().add(Column::Id.is_in(batch.iter().copied()));
        shift(db, moved, step).await?;
    }
    Ok(())
}

async fn shift(db: &impl Db, moved: Condition, step: i32) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::Position, Expr::col(Column::Position).add(step))
        .filter(moved)
        .exec(db)
        .await?;
    Ok(())
}

fn siblings(placed: &Meta, parent: Option<Uuid>) -> Condition {
    let children = match parent {
        Some(folder) => Condition::all()
            .add(Column::ParentId.eq(folder))
            .add(Column::Kind.ne(Kind::Gateway.noun()))
            .add(is_live()),
        None => Part::Contents(placed)
            .condition()
            .add(Column::ParentId.is_null()),
    };
    children.add(Column::Id.ne(placed.id))
}
