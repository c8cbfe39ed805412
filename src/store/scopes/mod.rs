//! Scopes of every kind, alone and in bundles.

pub(super) mod hidden;
mod locate;
mod outline;
pub(super) mod part;
mod positions;
pub(super) mod rows;
pub mod selections;
mod size;
mod usage;

use std::collections::HashMap;

use entity::scope::{ActiveModel, Column, Entity};
use sea_orm::{ActiveValue::Set, ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

pub use self::{
    hidden::Bin,
    locate::{Located, locate},
    outline::{Outlined, outline},
    part::Part,
    positions::{close_gap, next_position, open_gap, set_position, shift_among},
    size::size,
    usage::usage,
};
use self::{
    hidden::is_live,
    rows::{from_row, to_row},
};
use super::{Db, insert_all, variables};
use crate::{
    load,
    model::{Bundle, Kind, Meta, Project, Result, Scope, Thing, Uuid},
};

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Scope>> {
    let row = Entity::find_by_id(id).filter(is_live()).one(db).await?;
    row.map(from_row).transpose()
}

pub async fn exists(db: &impl Db, id: Uuid, bin: Bin) -> Result<bool> {
    let mut query = Entity::find_by_id(id).select_only().column(Column::Id);
    if bin == Bin::Excluded {
        query = query.filter(is_live());
    }
    let found: Option<Uuid> = query.into_tuple().one(db).await?;
    Ok(found.is_some())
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

/// A column that is written has its indexes and foreign keys checked, even if it stays the same.
/// So the links are written only if they differ from those in `old`.
pub async fn update(db: &impl Db, old: &Scope, new: &Scope) -> Result<()> {
    let row = to_row(new);
    let mut changes = ActiveModel {
        name: Set(row.name),
        fields: Set(row.fields),
        has_auto_capture: Set(row.has_auto_capture),
        revision: Set(row.revision),
        updated_at: Set(row.updated_at),
        updated_by: Set(row.updated_by),
        deleted_workspace_environment_id: Set(row.deleted_workspace_environment_id),
        deleted_project_environment_id: Set(row.deleted_project_environment_id),
        ..ActiveModel::default()
    };
    if old.fields.links() != new.fields.links() {
        changes.parent_id = Set(row.parent_id);
        changes.position = Set(row.position);
        changes.workspace_environment_id = Set(row.workspace_environment_id);
        changes.project_environment_id = Set(row.project_environment_id);
    }

    Entity::update_many()
        .set(changes)
        .filter(Column::Id.eq(new.meta.id))
        .exec(db)
        .await?;
    Ok(())
}

/// The projects of a workspace, those in the bin included.
pub async fn all_projects(db: &impl Db, workspace: Uuid) -> Result<Vec<Thing<Project>>> {
    let rows = Entity::find()
        .filter(Column::WorkspaceId.eq(workspace))
        .filter(Column::Kind.eq(Kind::Project.noun()))
        .all(db)
        .await?;

    let mut projects = Vec::new();
    for row in rows {
        projects.extend(from_row(row)?.narrow());
    }
    Ok(projects)
}
