//! Uploads.

use entity::upload::{Column, Entity, Model};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect,
    sea_query::Expr,
};

use super::{Db, insert_one};
use crate::model::{DateTime, Result, Sealed, Upload, Uuid};

/// An upload's row without its content.
#[derive(FromQueryResult)]
struct Summary {
    id: Uuid,
    project_id: Uuid,
    name: String,
    content_type: String,
    size: i64,
    created_at: DateTime,
}

impl From<Summary> for Upload {
    fn from(summary: Summary) -> Self {
        Self {
            id: summary.id,
            project_id: summary.project_id,
            name: summary.name,
            content_type: summary.content_type,
            size: summary.size,
            created_at: summary.created_at,
            content: bytes::Bytes::new(),
        }
    }
}

/// Stores `content` in place of the upload's own, which is plain.
pub async fn insert(db: &impl Db, upload: &Upload, content: Sealed) -> Result<()> {
    let row = Model {
        id: upload.id,
        project_id: upload.project_id,
        name: upload.name.clone(),
        content_type: upload.content_type.clone(),
        size: upload.size,
        content: content.0,
        created_at: upload.created_at,
    };
    insert_one::<Entity>(db, row).await
}

/// Oldest first, without their content.
pub async fn list(db: &impl Db, project: Uuid) -> Result<Vec<Upload>> {
    matching(db, Column::ProjectId.eq(project)).await
}

/// Without its content.
pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Upload>> {
    Ok(matching(db, Column::Id.eq(id)).await?.pop())
}

async fn matching(db: &impl Db, condition: Expr) -> Result<Vec<Upload>> {
    let summaries = Entity::find()
        .select_only()
        .columns([
            Column::Id,
            Column::ProjectId,
            Column::Name,
            Column::ContentType,
            Column::Size,
            Column::CreatedAt,
        ])
        .filter(condition)
        .order_by_asc(Column::Id)
        .into_model::<Summary>()
        .all(db)
        .await?;
    Ok(summaries.into_iter().map(Upload::from).collect())
}

pub async fn content(db: &impl Db, id: Uuid) -> Result<Option<Sealed>> {
    let row = Entity::find_by_id(id).one(db).await?;
    Ok(row.map(|row| Sealed(row.content)))
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}
