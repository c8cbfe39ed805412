//! A cancel or a message, on its way to the replica that holds an execution or a run.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "live_signal")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub number: i64,
    pub target_id: Uuid,
    /// Sealed. `None` for a cancel.
    pub message: Option<Vec<u8>>,
    pub sent_at: DateTimeUtc,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
