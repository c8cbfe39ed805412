//! The servers that share the database. Each says now and then that it is still there.

use chrono::Duration;
use entity::replica::{ActiveModel, Column, Entity};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select, Set,
    sea_query::OnConflict,
};

use super::Db;
use crate::model::{Result, Uuid, now};

/// A replica that has been silent for this long counts as gone.
const LONGEST_SILENCE: Duration = Duration::seconds(20);

pub async fn note_seen(db: &impl Db, id: Uuid) -> Result<()> {
    let row = ActiveModel {
        id: Set(id),
        seen_at: Set(now()),
    };
    let renew = OnConflict::column(Column::Id)
        .update_column(Column::SeenAt)
        .to_owned();
    Entity::insert(row)
        .on_conflict(renew)
        .exec_without_returning(db)
        .await?;
    Ok(())
}

pub async fn remove(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

pub async fn remove_silent(db: &impl Db) -> Result<()> {
    let is_silent = Column::SeenAt.lte(now() - LONGEST_SILENCE);
    Entity::delete_many().filter(is_silent).exec(db).await?;
    Ok(())
}

pub async fn alive(db: &impl Db) -> Result<Vec<Uuid>> {
    let query = alive_ids().order_by_asc(Column::Id);
    Ok(query.into_tuple().all(db).await?)
}

pub(super) fn alive_ids() -> Select<Entity> {
    Entity::find()
        .select_only()
        .column(Column::Id)
        .filter(Column::SeenAt.gt(now() - LONGEST_SILENCE))
}
