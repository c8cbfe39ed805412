//! What a project last had in common with a folder of files, or with an OpenAPI document.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{create, index, owned_by, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        create(manager, [base()], [index("base", &["project_id"])]).await
    }
}

fn base() -> TableCreateStatement {
    table("base")
        .col(uuid("scope_id"))
        .col(text("source"))
        .col(uuid("project_id"))
        .col(blob("content"))
        .col(timestamp_with_time_zone("updated_at"))
        .primary_key(Index::create().col("scope_id").col("source"))
        .foreign_key(&mut owned_by("scope_id", "scope"))
        .to_owned()
}
