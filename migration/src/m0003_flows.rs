//! Uploads and runs.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{create, index, owned_by, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        manager
            .alter_table(
                Table::alter()
                    .table("execution")
                    .add_column(uuid_null("run_id"))
                    .to_owned(),
            )
            .await?;
        let indexes = [
            index("upload", &["project_id"]),
            index("run", &["project_id", "id"]),
            index("execution", &["run_id", "id"]),
        ];
        create(manager, [upload(), run()], indexes).await
    }
}

fn upload() -> TableCreateStatement {
    table("upload")
        .col(uuid("id").primary_key())
        .col(uuid("project_id"))
        .col(text("name"))
        .col(text("content_type"))
        .col(big_integer("size"))
        .col(timestamp_with_time_zone("created_at"))
        // Last, so that SQLite need not read past it for a list.
        .col(blob("content"))
        .foreign_key(&mut owned_by("project_id", "scope"))
        .to_owned()
}

fn run() -> TableCreateStatement {
    table("run")
        .col(uuid("id").primary_key())
        .col(uuid("project_id"))
        .col(text("status"))
        .col(text("record"))
        .col(timestamp_with_time_zone("seen_at"))
        .foreign_key(&mut owned_by("project_id", "scope"))
        .to_owned()
}
