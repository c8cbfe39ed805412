//! What history is searched by. A row is narrow, so a search reads no record that it does not list.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "execution_summary")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub execution_id: Uuid,
    /// Its place in history: the execution's `stored_id`, or else its id.
    pub place: Uuid,
    pub project_id: Uuid,
    pub request_id: Uuid,
    pub gateway_id: Option<Uuid>,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    pub private_to: Option<Uuid>,
    /// In milliseconds since 1970.
    pub started_at: i64,
    /// 0 if there was no response.
    pub status: i32,
    pub outcome: String,
    pub actor: String,
    /// The method and the request's name, in lower case.
    pub title: String,
    /// The start of the redacted URL, in lower case.
    pub url: String,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
