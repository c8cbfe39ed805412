//! Accounts, scopes, variables, outputs and history.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{create, index, owned_by, reference, table, unique};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let tables = [
            data_key(),
            account(),
            credential(),
            scope(),
            variable(),
            output(),
            execution(),
            overrides(),
            body_parts(),
        ];
        let indexes = [
            unique("account", &["email"]),
            unique("credential", &["hash"]),
            index("credential", &["account_id"]),
            index("scope", &["workspace_id", "kind"]),
            index("scope", &["project_id", "kind"]),
            index("scope", &["parent_id"]),
            index("scope", &["workspace_environment_id"]),
            index("scope", &["project_environment_id"]),
            unique("variable", &["scope_id", "key"]),
            unique("output", &["project_id", "account_id", "key"]),
            index("output", &["workspace_environment_id"]),
            index("output", &["project_environment_id"]),
            index("execution", &["project_id", "id"]),
            index("execution", &["request_id", "id"]),
        ];
        create(manager, tables, indexes).await
    }
}

fn data_key() -> TableCreateStatement {
    table("data_key")
        .col(integer("id").primary_key())
        .col(blob("wrapped"))
        .to_owned()
}

fn account() -> TableCreateStatement {
    table("account")
        .col(uuid("id").primary_key())
        .col(text("kind"))
        .col(text("name"))
        .col(text_null("email"))
        .col(text_null("password_hash"))
        .col(timestamp_with_time_zone("created_at"))
        .to_owned()
}

fn credential() -> TableCreateStatement {
    table("credential")
        .col(uuid("id").primary_key())
        .col(uuid("account_id"))
        .col(text("kind"))
        .col(text("name"))
        .col(blob("hash"))
        .col(uuid_null("source_id"))
        .col(timestamp_with_time_zone_null("expires_at"))
        .col(timestamp_with_time_zone("created_at"))
        .foreign_key(&mut owned_by("account_id", "account"))
        .foreign_key(&mut owned_by("source_id", "credential"))
        .to_owned()
}

fn scope() -> TableCreateStatement {
    table("scope")
        .col(uuid("id").primary_key())
        .col(text("kind"))
        .col(uuid("workspace_id"))
        .col(uuid_null("project_id"))
        .col(uuid_null("parent_id"))
        .col(uuid_null("workspace_environment_id"))
        .col(uuid_null("project_environment_id"))
        .col(integer("position"))
        .col(text("name"))
        .col(text("fields"))
        .col(big_integer("revision"))
        .col(big_integer("generation"))
        .col(timestamp_with_time_zone("created_at"))
        .col(timestamp_with_time_zone("updated_at"))
        .foreign_key(&mut owned_by("workspace_id", "scope"))
        .foreign_key(&mut owned_by("project_id", "scope"))
        .foreign_key(&mut owned_by("parent_id", "scope"))
        .foreign_key(&mut reference(
            "workspace_environment_id",
            "scope",
            ForeignKeyAction::SetNull,
        ))
        .foreign_key(&mut reference(
            "project_environment_id",
            "scope",
            ForeignKeyAction::SetNull,
        ))
        .to_owned()
}

fn variable() -> TableCreateStatement {
    table("variable")
        .col(uuid("id").primary_key())
        .col(uuid("scope_id"))
        .col(text("name"))
        .col(text("key"))
        .col(blob("value"))
        .col(boolean("secret"))
        .col(text("traits"))
        .col(big_integer("revision"))
        .col(timestamp_with_time_zone("created_at"))
        .col(timestamp_with_time_zone("updated_at"))
        .foreign_key(&mut owned_by("scope_id", "scope"))
        .to_owned()
}

fn output() -> TableCreateStatement {
    table("output")
        .col(uuid("id").primary_key())
        .col(uuid("project_id"))
        .col(uuid("account_id"))
        .col(uuid_null("workspace_environment_id"))
        .col(uuid_null("project_environment_id"))
        .col(text("key"))
        .col(blob("value"))
        .col(text("traits"))
        .col(timestamp_with_time_zone_null("expires_at"))
        .foreign_key(&mut owned_by("project_id", "scope"))
        .foreign_key(&mut owned_by("account_id", "account"))
        .foreign_key(&mut owned_by("workspace_environment_id", "scope"))
        .foreign_key(&mut owned_by("project_environment_id", "scope"))
        .to_owned()
}

fn execution() -> TableCreateStatement {
    table("execution")
        .col(uuid("id").primary_key())
        .col(uuid("project_id"))
        // No foreign key: history outlives its request.
        .col(uuid("request_id"))
        .col(text("record"))
        .col(blob("bodies"))
        .foreign_key(&mut owned_by("project_id", "scope"))
        .to_owned()
}

fn overrides() -> TableCreateStatement {
    table("execution_override")
        .col(uuid("execution_id"))
        .col(text("name"))
        .primary_key(Index::create().col("execution_id").col("name"))
        .foreign_key(&mut owned_by("execution_id", "execution"))
        .to_owned()
}

fn body_parts() -> TableCreateStatement {
    table("execution_part")
        .col(uuid("execution_id"))
        .col(integer("position"))
        .col(blob("bytes"))
        .primary_key(Index::create().col("execution_id").col("position"))
        .foreign_key(&mut owned_by("execution_id", "execution"))
        .to_owned()
}
