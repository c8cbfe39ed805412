//! The data key, which seals values and is itself wrapped by the master key.

use entity::data_key::{ActiveModel, Column, Entity};
use sea_orm::{ActiveValue::Set, EntityTrait, QueryOrder, sea_query::OnConflict};

use super::Db;
use crate::model::{Result, Sealed};

pub struct DataKey {
    pub id: u32,
    pub wrapped: Sealed,
}

/// The newest key. There is none before the first start.
pub async fn current(db: &impl Db) -> Result<Option<DataKey>> {
    let row = Entity::find().order_by_desc(Column::Id).one(db).await?;
    Ok(row.map(|row| DataKey {
        id: row.id as u32,
        wrapped: Sealed(row.wrapped),
    }))
}

/// Adds a key, or replaces the one with its id.
pub async fn put(db: &impl Db, key: &DataKey) -> Result<()> {
    let row = ActiveModel {
        id: Set(key.id as i32),
        wrapped: Set(key.wrapped.0.clone()),
    };
    let replace = OnConflict::column(Column::Id)
        .update_column(Column::Wrapped)
        .to_owned();

    let insert = Entity::insert(row).on_conflict(replace);
    insert.exec_without_returning(db).await?;
    Ok(())
}
