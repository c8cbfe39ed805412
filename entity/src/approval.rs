//! A limited caller's call that waits for a person, or has been decided.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "approval")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    pub workspace_id: Uuid,
    pub project_id: Uuid,
    /// Who asked.
    pub account_id: Uuid,
    pub request_id: Uuid,
    pub fingerprint: String,
    /// Never `expired`, which follows from the time.
    pub status: String,
    /// JSON: what a person is shown, without the request's body and messages.
    pub record: String,
    /// JSON: those two, masked.
    pub contents: String,
    pub decided_by: Option<String>,
    pub expires_at: DateTimeUtc,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
