//! A deleted scope or variable. Its own row stays until it is purged.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "bin_entry")]
pub struct Model {
    /// That of the scope or the variable.
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    /// Made at the delete, so it orders the bin.
    pub order_id: Uuid,
    pub kind: String,
    /// The scope itself, or the one that holds the variable.
    pub scope_id: Uuid,
    pub workspace_id: Uuid,
    pub project_id: Option<Uuid>,
    pub name: String,
    pub place: Option<String>,
    pub actor: String,
    pub by_owner: bool,
    pub deleted_at: DateTimeUtc,
    /// It can no longer be restored, and waits to be purged.
    pub discarded: bool,
    /// For a library: the projects that linked it, as JSON.
    pub unlinked: String,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
