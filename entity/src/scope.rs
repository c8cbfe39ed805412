//! Anything that holds variables. What differs by kind is JSON in `fields`; what needs a key is a column.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "scope")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    pub kind: String,
    /// A workspace names itself, as a project does in `project_id`.
    pub workspace_id: Uuid,
    pub project_id: Option<Uuid>,
    pub parent_id: Option<Uuid>,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    pub position: i32,
    pub name: String,
    pub fields: String,
    /// On a request: lets a project's providers be found without reading all its requests.
    pub has_auto_capture: bool,
    pub revision: i64,
    /// On a workspace: rises with every change inside it, which tells a replica that its cache is stale.
    pub generation: i64,
    pub created_at: DateTimeUtc,
    pub updated_at: DateTimeUtc,
    pub updated_by: Option<String>,
    /// On a request: what it selected until that was deleted, as long as nobody has chosen again.
    pub deleted_workspace_environment_id: Option<Uuid>,
    pub deleted_project_environment_id: Option<Uuid>,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
