//! A row of `variable` as it was before a change.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "variable_version")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    #[sea_orm(primary_key, auto_increment = false)]
    pub revision: i64,
    pub name: String,
    pub secret: bool,
    pub traits: String,
    pub updated_at: DateTimeUtc,
    pub updated_by: Option<String>,
    pub value_set_at: Option<DateTimeUtc>,
    pub value_set_by: Option<String>,
    pub value_set_by_id: Option<Uuid>,
    /// Empty if `secret`.
    pub value: Vec<u8>,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
