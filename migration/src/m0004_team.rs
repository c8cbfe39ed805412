//! Members and the audit log.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{create, index, owned_by, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let indexes = [
            index("member", &["account_id"]),
            index("audit_entry", &["workspace_id", "id"]),
        ];
        create(manager, [member(), audit_entry()], indexes).await
    }
}

fn member() -> TableCreateStatement {
    table("member")
        .col(uuid("workspace_id"))
        .col(uuid("account_id"))
        .col(text("role"))
        .col(boolean("read_secrets"))
        .primary_key(Index::create().col("workspace_id").col("account_id"))
        .foreign_key(&mut owned_by("workspace_id", "scope"))
        .foreign_key(&mut owned_by("account_id", "account"))
        .to_owned()
}

/// No foreign keys: an entry outlives its actor, its target and its workspace.
fn audit_entry() -> TableCreateStatement {
    table("audit_entry")
        .col(uuid("id").primary_key())
        .col(uuid_null("workspace_id"))
        .col(uuid("actor_id"))
        .col(text("actor"))
        .col(text("action"))
        .col(uuid_null("target_id"))
        .col(text("target_name"))
        .col(timestamp_with_time_zone("at"))
        .to_owned()
}
