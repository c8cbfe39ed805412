//! Uploads.

use entity::upload::{Entity, Model};
use sea_orm::EntityTrait;

use super::{Db, insert_all, select_tuples};
use crate::model::{DateTime, Result, Sealed, Upload, Uuid};

pub async fn insert(db: &impl Db, upload: &Upload, content: Sealed) -> Result<()> {
    let Upload {
        id,
        project_id,
        name,
        content_type,
        size,
        created_at,
        content: _,
    } = upload.clone();
    insert_all::<Entity>(
        db,
        [Model {
            id,
            project_id,
            name,
            content_type,
            size,
            created_at,
            content: content.0,
        }]
        .into_iter(),
    )
    .await
}

async fn matching(db: &impl Db, column: &str, id: Uuid) -> Result<Vec<Upload>> {
    let sql = format!(
        "SELECT id, project_id, name, content_type, size, created_at FROM upload WHERE {column} = $1 ORDER BY id"
    );
    let from_row = |(id, project_id, name, content_type, size, created_at): (
        Uuid,
        Uuid,
        String,
        String,
        i64,
        DateTime,
    )| Upload {
        id,
        project_id,
        name,
        content_type,
        size,
        created_at,
        content: Default::default(),
    };
    Ok(select_tuples(db, &sql, [id.into()])
        .await?
        .into_iter()
        .map(from_row)
        .collect())
}

/// Without their content.
pub async fn list(db: &impl Db, project: Uuid) -> Result<Vec<Upload>> {
    matching(db, "project_id", project).await
}

/// Without its content.
pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<Upload>> {
    Ok(matching(db, "id", id).await?.pop())
}

pub async fn content(db: &impl Db, id: Uuid) -> Result<Option<Sealed>> {
    Ok(
        select_tuples(db, "SELECT content FROM upload WHERE id = $1", [id.into()])
            .await?
            .pop()
            .map(Sealed),
    )
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}
