//! What projects last had in common with their files and their specs.

use entity::base::{Column, Entity, Model};
use sea_orm::{
    ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder, sea_query::OnConflict,
};

use super::Db;
use crate::model::{DateTime, Result, Sealed, Uuid};

#[derive(Clone, Copy)]
pub enum Source {
    Files,
    Spec,
}

impl Source {
    fn word(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Spec => "spec",
        }
    }
}

pub struct StoredBase {
    pub scope_id: Uuid,
    pub content: Sealed,
    pub updated_at: DateTime,
}

/// Oldest first.
pub async fn list(db: &impl Db, project: Uuid, source: Source) -> Result<Vec<StoredBase>> {
    let rows = Entity::find()
        .filter(Column::ProjectId.eq(project))
        .filter(Column::Source.eq(source.word()))
        .order_by_asc(Column::UpdatedAt)
        .all(db)
        .await?;

    let from_row = |row: Model| StoredBase {
        scope_id: row.scope_id,
        content: Sealed(row.content),
        updated_at: row.updated_at,
    };
    Ok(rows.into_iter().map(from_row).collect())
}

pub async fn put(db: &impl Db, project: Uuid, source: Source, base: StoredBase) -> Result<()> {
    let row = Model {
        scope_id: base.scope_id,
        source: source.word().to_owned(),
        project_id: project,
        content: base.content.0,
        updated_at: base.updated_at,
    };
    let replace = OnConflict::columns([Column::ScopeId, Column::Source])
        .update_columns([Column::Content, Column::UpdatedAt])
        .to_owned();

    let insert = Entity::insert(row.into_active_model()).on_conflict(replace);
    insert.exec_without_returning(db).await?;
    Ok(())
}
