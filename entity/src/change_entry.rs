//! An entry of a workspace's change log. It holds no value.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "change_entry")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub workspace_id: Uuid,
    /// From 1 in each workspace, in the order of the commits.
    #[sea_orm(primary_key, auto_increment = false)]
    pub number: i64,
    pub at: DateTimeUtc,
    pub actor_id: Uuid,
    pub actor: String,
    pub action: String,
    pub target_id: Uuid,
    pub target_name: String,
    pub project_id: Option<Uuid>,
    pub scope_id: Option<Uuid>,
    pub revision: Option<i64>,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
