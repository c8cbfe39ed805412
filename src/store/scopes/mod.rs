//! Scopes of every kind, alone and in bundles.

mod locate;
mod part;
mod positions;
pub mod remains;
mod rows;
mod size;
mod usage;

use std::collections::HashMap;

use entity::scope::{ActiveModel, Column, Entity};
use sea_orm::{
    ActiveModelTrait, ActiveValue, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter,
    QueryOrder, QuerySelect,
    sea_query::{Expr, ExprTrait},
};

pub use self::{
    locate::locate,
    part::Part,
    positions::{close_gap, next_position, open_gap},
    size::size,
    usage::usage,
};
use self::{
    part::selecting,
    rows::{from_row, to_row},
};
use super::{Db, insert_all, variables};
use crate::{
    load,
    model::{Bundle, Kind, Meta, Result, Scope, Uuid},
};

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Scope>> {
    let row = Entity::find_by_id(id)
        .filter(remains::exists())
        .one(db)
        .await?;
    row.map(from_row).transpose()
}

/// Oldest first.
pub async fn list(db: &impl Db, part: Part<'_>) -> Result<Vec<Scope>> {
    let rows = Entity::find()
        .filter(part.condition())
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    load::expect_work_on(rows.iter().map(|row| row.fields.len()).sum()).await;
    rows.into_iter().map(from_row).collect()
}

/// Takes two queries, however much the part holds.
pub async fn bundle(db: &impl Db, part: Part<'_>) -> Result<Bundle> {
    Ok(Bundle {
        scopes: list(db, part).await?,
        variables: variables::in_part(db, part).await?,
    })
}

/// The parent of each scope that has the same kind and owner as `like`.
pub async fn parents(db: &impl Db, like: &Meta) -> Result<HashMap<Uuid, Option<Uuid>>> {
    let pairs: Vec<(Uuid, Option<Uuid>)> = Entity::find()
        .select_only()
        .columns([Column::Id, Column::ParentId])
        .filter(Part::Owned(like, like.kind).condition())
        .into_tuple()
        .all(db)
        .await?;
    Ok(pairs.into_iter().collect())
}

/// Each scope must follow all that it refers to.
pub async fn insert(db: &impl Db, bundle: &Bundle) -> Result<()> {
    insert_all::<Entity>(db, bundle.scopes.iter().map(to_row)).await?;
    variables::insert(db, &bundle.variables).await
}

pub async fn update(db: &impl Db, scope: &Scope) -> Result<()> {
    // A workspace's generation is raised when a change begins, and must not be written back.
    let changes = ActiveModel {
        id: ActiveValue::NotSet,
        generation: ActiveValue::NotSet,
        ..to_row(scope).into_active_model().reset_all()
    };
    Entity::update_many()
        .set(changes)
        .filter(Column::Id.eq(scope.meta.id))
        .exec(db)
        .await?;
    Ok(())
}

/// Foreign keys remove what the scope holds, and clear an environment from the requests that
/// select it. A project or a workspace leaves [`remains`].
pub async fn delete(db: &impl Db, meta: &Meta) -> Result<()> {
    if matches!(meta.kind, Kind::Workspace | Kind::Project) {
        return remains::leave_of(db, meta).await;
    }

    if meta.kind == Kind::Environment {
        Entity::update_many()
            .col_expr(Column::Revision, Expr::col(Column::Revision).add(1))
            .filter(selecting(meta.id))
            .exec(db)
            .await?;
    }
    Entity::delete_by_id(meta.id).exec(db).await?;
    Ok(())
}
