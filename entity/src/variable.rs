//! One definition of a name in a scope.

use sea_orm::entity::prelude::*;

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "variable")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: Uuid,
    pub scope_id: Uuid,
    pub name: String,
    /// Unique in its scope. Lowercased by the server, as the databases differ on `lower()`.
    pub key: String,
    /// Sealed if `secret`, else UTF-8. Not text, because PostgreSQL refuses NUL there.
    pub value: Vec<u8>,
    pub secret: bool,
    pub traits: String,
    pub revision: i64,
    pub created_at: DateTimeUtc,
    pub updated_at: DateTimeUtc,
    pub updated_by: Option<String>,
    pub value_set_at: Option<DateTimeUtc>,
    pub value_set_by: Option<String>,
    pub value_set_by_id: Option<Uuid>,
}

#[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
