//! What an audit entry says beside the name of its target.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::add_column;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        add_column(manager, "audit_entry", text_null("detail")).await
    }
}
