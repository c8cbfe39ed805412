//! The roles that workspaces give to the groups of the sign-on provider.

use std::collections::BTreeSet;

use entity::group_mapping::{Column, Entity, Model};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, sea_query::Expr};

use super::{BATCH, Db, from_word, insert_one, word};
use crate::model::{GroupMapping, Groups, Result, Role, Uuid};

/// It is a conflict if the workspace maps the group already.
pub async fn insert(db: &impl Db, mapping: &GroupMapping) -> Result<()> {
    let row = Model {
        id: mapping.id,
        workspace_id: mapping.workspace_id,
        group_name: mapping.group.clone(),
        role: word(mapping.role),
    };
    insert_one::<Entity>(db, row).await
}

pub async fn find(db: &impl Db, workspace: Uuid, id: Uuid) -> Result<Option<GroupMapping>> {
    let query = Entity::find_by_id(id).filter(Column::WorkspaceId.eq(workspace));
    query.one(db).await?.map(from_row).transpose()
}

/// Oldest first.
pub async fn list(db: &impl Db, workspace: Uuid) -> Result<Vec<GroupMapping>> {
    let rows = Entity::find()
        .filter(Column::WorkspaceId.eq(workspace))
        .order_by_asc(Column::Id)
        .all(db)
        .await?;
    rows.into_iter().map(from_row).collect()
}

pub async fn exist(db: &impl Db) -> Result<bool> {
    Ok(Entity::find().one(db).await?.is_some())
}

/// The workspaces that map any of these groups, those in the bin included.
pub async fn workspaces_for(db: &impl Db, groups: &Groups) -> Result<BTreeSet<Uuid>> {
    let names: Vec<&str> = groups.iter().map(String::as_str).collect();

    let mut workspaces = BTreeSet::new();
    for batch in names.chunks(BATCH) {
        let query = Entity::find().filter(Column::GroupName.is_in(batch.iter().copied()));
        workspaces.extend(query.all(db).await?.iter().map(|row| row.workspace_id));
    }
    Ok(workspaces)
}

pub async fn set_role(db: &impl Db, id: Uuid, role: Role) -> Result<()> {
    Entity::update_many()
        .col_expr(Column::Role, Expr::value(word(role)))
        .filter(Column::Id.eq(id))
        .exec(db)
        .await?;
    Ok(())
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

fn from_row(row: Model) -> Result<GroupMapping> {
    Ok(GroupMapping {
        id: row.id,
        workspace_id: row.workspace_id,
        group: row.group_name,
        role: from_word(&row.role)?,
    })
}
