//! What is left of a deleted project or workspace until it is purged.
//!
//! History and uploads can be too large to delete in one transaction. They hang on their project's
//! row, and that on its workspace's. So those rows stay for a while, emptied, and with a kind that
//! no query asks for.

use entity::{
    member, output, release, run,
    scope::{Column, Entity},
    secret_store, variable,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, sea_query::Expr};

use super::Part;
use crate::{
    model::{Kind, Meta, Result, Uuid},
    store::Db,
};

pub(super) const REMAINS: &str = "deleted";

/// The condition that a scope has not been deleted.
pub(in crate::store) fn exists() -> Expr {
    Column::Kind.ne(REMAINS)
}

/// Deletes a project or a workspace, but for its history and its uploads.
pub(super) async fn leave_of(db: &impl Db, root: &Meta) -> Result<()> {
    let whole = Part::Whole(root);
    let lasting_kinds = [Kind::Workspace.noun(), Kind::Project.noun()];
    Entity::delete_many()
        .filter(whole.condition())
        .filter(Column::Kind.is_not_in(lasting_kinds))
        .exec(db)
        .await?;

    delete_owned::<variable::Entity>(db, variable::Column::ScopeId, whole).await?;
    delete_owned::<output::Entity>(db, output::Column::ProjectId, whole).await?;
    delete_owned::<release::Entity>(db, release::Column::ProjectId, whole).await?;
    delete_owned::<run::Entity>(db, run::Column::ProjectId, whole).await?;
    delete_owned::<member::Entity>(db, member::Column::WorkspaceId, whole).await?;
    delete_owned::<secret_store::Entity>(db, secret_store::Column::WorkspaceId, whole).await?;

    Entity::update_many()
        .col_expr(Column::Kind, Expr::value(REMAINS))
        .col_expr(Column::Name, Expr::value(""))
        .col_expr(Column::Fields, Expr::value("{}"))
        .filter(whole.condition())
        .exec(db)
        .await?;
    Ok(())
}

async fn delete_owned<E: EntityTrait>(db: &impl Db, owner: E::Column, by: Part<'_>) -> Result<()> {
    E::delete_many()
        .filter(owner.in_subquery(by.ids()))
        .exec(db)
        .await?;
    Ok(())
}

/// The ids of all remains. Those of projects come before those of workspaces.
pub async fn list(db: &impl Db) -> Result<Vec<Uuid>> {
    let query = Entity::find()
        .select_only()
        .column(Column::Id)
        .filter(Column::Kind.eq(REMAINS))
        .order_by_asc(Column::ProjectId.is_null());
    Ok(query.into_tuple().all(db).await?)
}

/// Foreign keys remove whatever was stored under the row since it was emptied.
pub async fn remove(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}
