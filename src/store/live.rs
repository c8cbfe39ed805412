//! Work in flight, as replicas share it. A server with a database of its own keeps none of this.

use chrono::Duration;
pub use entity::live_execution::Model as LiveRow;
use entity::{
    live_execution::{Column, Entity},
    live_signal,
};
use sea_orm::{
    ColumnTrait, EntityTrait, NotSet, PaginatorTrait, QueryFilter, QueryOrder, QueryTrait, Select,
    Set, sea_query::Expr,
};

use super::{Db, insert_one, replicas};
use crate::model::{Result, Sealed, Uuid, first_id_at, now};

/// Longer than any execution takes. What is older was left by a replica that was killed.
const LONGEST_KEPT: Duration = Duration::hours(6);

pub struct Signal {
    /// An execution or a run.
    pub target_id: Uuid,
    /// `None` cancels it.
    pub message: Option<Sealed>,
}

pub async fn insert(db: &impl Db, row: LiveRow) -> Result<()> {
    insert_one::<Entity>(db, row).await
}

pub async fn mark_open_socket(db: &impl Db, id: Uuid) -> Result<()> {
    let update = Entity::update_many().col_expr(Column::IsOpenSocket, Expr::value(true));
    update.filter(Column::Id.eq(id)).exec(db).await?;
    Ok(())
}

/// With any signal that came too late.
pub async fn remove(db: &impl Db, id: Uuid) -> Result<()> {
    let is_for_it = live_signal::Column::TargetId.eq(id);
    live_signal::Entity::delete_many()
        .filter(is_for_it)
        .exec(db)
        .await?;
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

fn in_living_replicas() -> Select<Entity> {
    Entity::find().filter(Column::ReplicaId.in_subquery(replicas::alive_ids().into_query()))
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<LiveRow>> {
    Ok(in_living_replicas()
        .filter(Column::Id.eq(id))
        .one(db)
        .await?)
}

pub async fn with_call_key(db: &impl Db, call_key: &str) -> Result<Vec<Uuid>> {
    let query = in_living_replicas().filter(Column::CallKey.eq(call_key));
    Ok(query.all(db).await?.iter().map(|row| row.id).collect())
}

pub async fn post(db: &impl Db, signal: Signal) -> Result<()> {
    let row = live_signal::ActiveModel {
        number: NotSet,
        target_id: Set(signal.target_id),
        message: Set(signal.message.map(|sealed| sealed.0)),
        sent_at: Set(now()),
    };
    live_signal::Entity::insert(row)
        .exec_without_returning(db)
        .await?;
    Ok(())
}

pub async fn count_signals(db: &impl Db, target_id: Uuid) -> Result<usize> {
    let query = live_signal::Entity::find().filter(live_signal::Column::TargetId.eq(target_id));
    Ok(query.count(db).await? as usize)
}

/// A signal that waits, with its number in the order of posting.
pub struct Posted {
    pub number: i64,
    pub signal: Signal,
}

/// Oldest first.
pub async fn signals_for(db: &impl Db, targets: Vec<Uuid>) -> Result<Vec<Posted>> {
    let query = live_signal::Entity::find()
        .filter(live_signal::Column::TargetId.is_in(targets))
        .order_by_asc(live_signal::Column::Number);

    let mut posted = Vec::new();
    for row in query.all(db).await? {
        let signal = Signal {
            target_id: row.target_id,
            message: row.message.map(Sealed),
        };
        posted.push(Posted {
            number: row.number,
            signal,
        });
    }
    Ok(posted)
}

pub async fn remove_signals(db: &impl Db, numbers: Vec<i64>) -> Result<()> {
    let is_listed = live_signal::Column::Number.is_in(numbers);
    live_signal::Entity::delete_many()
        .filter(is_listed)
        .exec(db)
        .await?;
    Ok(())
}

pub async fn remove_leftovers(db: &impl Db) -> Result<()> {
    let cutoff = now() - LONGEST_KEPT;
    let is_old = live_signal::Column::SentAt.lt(cutoff);
    live_signal::Entity::delete_many()
        .filter(is_old)
        .exec(db)
        .await?;

    let is_old = Column::Id.lt(first_id_at(cutoff));
    Entity::delete_many().filter(is_old).exec(db).await?;
    Ok(())
}
