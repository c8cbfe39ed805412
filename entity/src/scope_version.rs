//! A row of `scope` as it was before a change.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "scope_version")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    #[sea_orm(primary_key, auto_increment = false)]
    pub revision: i64,
    pub parent_id: Option<Uuid>,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    pub position: i32,
    pub updated_at: DateTimeUtc,
    pub updated_by: Option<String>,
    pub fields: String,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
