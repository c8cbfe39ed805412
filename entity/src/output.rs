//! A sealed value that one member's executions left behind under two environments.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "output")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    pub project_id: Uuid,
    pub account_id: Uuid,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    /// Includes both environments, since a unique index treats nulls as distinct.
    pub key: String,
    pub value: Vec<u8>,
    pub traits: String,
    pub expires_at: Option<DateTimeUtc>,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
