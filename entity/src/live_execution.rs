//! An execution in flight whose caller can cancel it, for the other replicas to find.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "live_execution")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    pub replica_id: Uuid,
    pub project_id: Uuid,
    pub account_id: Uuid,
    /// For an agent, which knows its call and not the execution.
    pub call_key: Option<String>,
    pub is_open_socket: bool,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
