//! The wrapped data key.

use entity::data_key;
use sea_orm::{EntityTrait, QueryOrder};

use super::{Db, run};
use crate::model::{Result, Sealed};

/// The newest key and its id.
pub async fn current(db: &impl Db) -> Result<Option<(u32, Sealed)>> {
    let row = data_key::Entity::find()
        .order_by_desc(data_key::Column::Id)
        .one(db)
        .await?;
    Ok(row.map(|row| (row.id as u32, Sealed(row.wrapped))))
}

pub async fn put(db: &impl Db, id: u32, wrapped: &Sealed) -> Result<()> {
    let sql = "INSERT INTO data_key (id, wrapped) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET wrapped = $2";
    run(db, sql, [(id as i32).into(), wrapped.0.clone().into()])
        .await
        .map(drop)
}
