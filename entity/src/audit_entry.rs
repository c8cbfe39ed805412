//! Who did what, and when. It holds no value.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "audit_entry")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    /// None for what concerns the whole server.
    pub workspace_id: Option<Uuid>,
    pub actor_id: Uuid,
    pub actor: String,
    /// None on the entries that version 0.1.0 wrote.
    pub actor_kind: Option<String>,
    pub action: String,
    pub target_id: Option<Uuid>,
    pub target_name: String,
    pub detail: Option<String>,
    pub place: Option<String>,
    pub outcome: Option<String>,
    pub at: DateTimeUtc,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
