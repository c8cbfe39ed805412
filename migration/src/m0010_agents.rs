//! The limits of members, and the calls that wait for a person.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{add_column, create, index, owned_by, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        add_column(manager, "member", text_null("limits")).await?;

        let indexes = [
            index("approval", &["workspace_id", "id"]),
            index("approval", &["project_id"]),
            index("approval", &["account_id", "expires_at"]),
            index("approval", &["expires_at"]),
        ];
        create(manager, [approval()], indexes).await
    }
}

fn approval() -> TableCreateStatement {
    table("approval")
        .col(uuid("id").primary_key())
        .col(uuid("workspace_id"))
        .col(uuid("project_id"))
        .col(uuid("account_id"))
        .col(uuid("request_id"))
        .col(text("fingerprint"))
        .col(text("status"))
        .col(text("record"))
        .col(text("contents"))
        .col(text_null("decided_by"))
        .col(timestamp_with_time_zone("expires_at"))
        .foreign_key(&mut owned_by("project_id", "scope"))
        .foreign_key(&mut owned_by("account_id", "account"))
        .to_owned()
}
