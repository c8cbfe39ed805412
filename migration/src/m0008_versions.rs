//! Versions, the bin and the change log.
//!
//! A thing's own row is its newest version, so what is stored already needs no copying.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{add_column, create, index, owned_by, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

const DELETED_SELECTIONS: [&str; 2] = [
    "deleted_workspace_environment_id",
    "deleted_project_environment_id",
];

/// Open pages ask for all workspaces several times a second.
const INDEX_WORKSPACES: &str =
    "CREATE INDEX scope_workspaces ON scope (id) WHERE kind = 'workspace'";

/// The emptied rows of deleted projects and workspaces, if any still wait to be purged.
const HAND_OVER_REMAINS: &str = "\
    INSERT INTO binned_scope (id, root_id) SELECT id, id FROM scope WHERE kind = 'deleted'; \
    INSERT INTO bin_entry \
        (id, order_id, kind, scope_id, workspace_id, project_id, name, actor, by_owner, \
         deleted_at, discarded, unlinked) \
    SELECT id, id, CASE WHEN project_id IS NULL THEN 'workspace' ELSE 'project' END, \
        id, workspace_id, project_id, '', '', TRUE, updated_at, TRUE, '[]' \
    FROM scope WHERE kind = 'deleted'";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let connection = manager.get_connection();

        add_column(manager, "scope", text_null("updated_by")).await?;
        for column in DELETED_SELECTIONS {
            // No foreign key: the request is still warned once the environment is gone for good.
            add_column(manager, "scope", uuid_null(column)).await?;
            let of_the_few_that_have_one = format!(
                "CREATE INDEX scope_{column} ON scope ({column}) WHERE {column} IS NOT NULL"
            );
            connection
                .execute_unprepared(&of_the_few_that_have_one)
                .await?;
        }

        add_column(manager, "variable", text_null("updated_by")).await?;
        add_column(
            manager,
            "variable",
            timestamp_with_time_zone_null("value_set_at"),
        )
        .await?;
        add_column(manager, "variable", text_null("value_set_by")).await?;
        add_column(manager, "variable", uuid_null("value_set_by_id")).await?;

        connection.execute_unprepared(INDEX_WORKSPACES).await?;

        let tables = [
            scope_version(),
            variable_version(),
            change_entry(),
            bin_entry(),
            binned_scope(),
        ];
        let indexes = [
            index("bin_entry", &["workspace_id", "order_id"]),
            index("bin_entry", &["scope_id"]),
            index("binned_scope", &["root_id"]),
        ];
        create(manager, tables, indexes).await?;

        connection.execute_unprepared(HAND_OVER_REMAINS).await?;
        Ok(())
    }
}

fn scope_version() -> TableCreateStatement {
    table("scope_version")
        .col(uuid("id"))
        .col(big_integer("revision"))
        .col(uuid_null("parent_id"))
        .col(uuid_null("workspace_environment_id"))
        .col(uuid_null("project_environment_id"))
        .col(integer("position"))
        .col(timestamp_with_time_zone("updated_at"))
        .col(text_null("updated_by"))
        .col(text("fields"))
        .primary_key(Index::create().col("id").col("revision"))
        .foreign_key(&mut owned_by("id", "scope"))
        .to_owned()
}

/// No foreign key: on SQLite the table `variable` is emptied and filled again to wipe old values.
fn variable_version() -> TableCreateStatement {
    table("variable_version")
        .col(uuid("id"))
        .col(big_integer("revision"))
        .col(text("name"))
        .col(boolean("secret"))
        .col(text("traits"))
        .col(timestamp_with_time_zone("updated_at"))
        .col(text_null("updated_by"))
        .col(timestamp_with_time_zone_null("value_set_at"))
        .col(text_null("value_set_by"))
        .col(uuid_null("value_set_by_id"))
        .col(blob("value"))
        .primary_key(Index::create().col("id").col("revision"))
        .to_owned()
}

fn change_entry() -> TableCreateStatement {
    table("change_entry")
        .col(uuid("workspace_id"))
        .col(big_integer("number"))
        .col(timestamp_with_time_zone("at"))
        .col(uuid("actor_id"))
        .col(text("actor"))
        .col(text("action"))
        .col(uuid("target_id"))
        .col(text("target_name"))
        .col(uuid_null("project_id"))
        .col(uuid_null("scope_id"))
        .col(big_integer_null("revision"))
        .primary_key(Index::create().col("workspace_id").col("number"))
        .foreign_key(&mut owned_by("workspace_id", "scope"))
        .to_owned()
}

fn bin_entry() -> TableCreateStatement {
    table("bin_entry")
        .col(uuid("id").primary_key())
        .col(uuid("order_id"))
        .col(text("kind"))
        .col(uuid("scope_id"))
        .col(uuid("workspace_id"))
        .col(uuid_null("project_id"))
        .col(text("name"))
        .col(text_null("place"))
        .col(text("actor"))
        .col(boolean("by_owner"))
        .col(timestamp_with_time_zone("deleted_at"))
        .col(boolean("discarded"))
        .col(text("unlinked"))
        .foreign_key(&mut owned_by("scope_id", "scope"))
        .to_owned()
}

fn binned_scope() -> TableCreateStatement {
    table("binned_scope")
        .col(uuid("id").primary_key())
        .col(uuid("root_id"))
        .foreign_key(&mut owned_by("id", "scope"))
        .to_owned()
}
