//! One redacted attempt in history.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "execution")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    pub project_id: Uuid,
    pub request_id: Uuid,
    pub run_id: Option<Uuid>,
    /// JSON, without bodies.
    pub record: String,
    /// The request and response bodies, sealed.
    pub bodies: Vec<u8>,
    /// An id that was made when the row was stored. Ids rise with time, so it orders and ages
    /// history. In an older row, `id` does.
    pub stored_id: Option<Uuid>,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
