//! Where each scope of a workspace stands, without its fields.

use entity::scope::{Column, Entity};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};

use super::hidden::is_live;
use crate::{
    model::{Kind, Result, Uuid},
    store::{Db, columns::from_word},
};

pub struct Outlined {
    pub id: Uuid,
    pub kind: Kind,
    pub project_id: Option<Uuid>,
    pub parent_id: Option<Uuid>,
    /// It is not in the bin.
    pub is_live: bool,
}

pub async fn outline(db: &impl Db, workspace: Uuid) -> Result<Vec<Outlined>> {
    let query = Entity::find()
        .select_only()
        .columns([
            Column::Id,
            Column::Kind,
            Column::ProjectId,
            Column::ParentId,
        ])
        .expr_as(is_live(), "is_live")
        .filter(Column::WorkspaceId.eq(workspace));

    let mut scopes = Vec::new();
    for row in query.into_tuple().all(db).await? {
        let (id, kind, project_id, parent_id, is_live): (_, String, _, _, _) = row;
        scopes.push(Outlined {
            id,
            kind: from_word(&kind)?,
            project_id,
            parent_id,
            is_live,
        });
    }
    Ok(scopes)
}
