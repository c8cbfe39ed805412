//! Releases and secret stores. Libraries themselves are scopes.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{create, index, owned_by, table, unique};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let indexes = [
            unique("release", &["project_id", "version"]),
            index("release_value", &["variable_id"]),
            unique("secret_store", &["workspace_id", "kind"]),
        ];
        create(
            manager,
            [release(), release_value(), secret_store()],
            indexes,
        )
        .await
    }
}

fn release() -> TableCreateStatement {
    table("release")
        .col(uuid("id").primary_key())
        .col(uuid("project_id"))
        .col(text("version"))
        .col(text("fields"))
        .col(text("scopes"))
        .col(timestamp_with_time_zone("created_at"))
        .foreign_key(&mut owned_by("project_id", "scope"))
        .to_owned()
}

fn release_value() -> TableCreateStatement {
    table("release_value")
        .col(uuid("release_id"))
        // No foreign keys: a release outlives the variables and scopes that it froze.
        .col(uuid("variable_id"))
        .col(uuid("scope_id"))
        .col(text("name"))
        .col(blob("value"))
        .col(boolean("secret"))
        .col(text("traits"))
        .col(timestamp_with_time_zone("created_at"))
        .primary_key(Index::create().col("release_id").col("variable_id"))
        .foreign_key(&mut owned_by("release_id", "release"))
        .to_owned()
}

fn secret_store() -> TableCreateStatement {
    table("secret_store")
        .col(uuid("id").primary_key())
        .col(uuid("workspace_id"))
        .col(text("kind"))
        .col(text("settings"))
        .col(blob("credential"))
        .col(timestamp_with_time_zone("created_at"))
        .foreign_key(&mut owned_by("workspace_id", "scope"))
        .to_owned()
}
