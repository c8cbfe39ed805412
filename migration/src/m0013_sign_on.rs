//! Single sign-on, and users who are disabled.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{add_column, create, index, owned_by, table, unique};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let disabled = boolean("disabled").default(false).take();
        add_column(manager, "account", disabled).await?;
        add_column(manager, "member", text_null("group_name")).await?;

        let tables = [subject(), list(), state(), group_mapping()];
        let indexes = [
            unique("sign_on_subject", &["issuer", "subject"]),
            unique("group_mapping", &["workspace_id", "group_name"]),
            index("group_mapping", &["group_name"]),
        ];
        create(manager, tables, indexes).await
    }
}

fn subject() -> TableCreateStatement {
    table("sign_on_subject")
        .col(uuid("account_id").primary_key())
        .col(text("issuer"))
        .col(text("subject"))
        .col(text("group_names"))
        .foreign_key(&mut owned_by("account_id", "account"))
        .to_owned()
}

fn list() -> TableCreateStatement {
    table("sign_on_list")
        .col(text("kind"))
        .col(text("name"))
        .primary_key(Index::create().col("kind").col("name"))
        .to_owned()
}

fn state() -> TableCreateStatement {
    table("sign_on_state")
        .col(uuid("id").primary_key())
        .col(timestamp_with_time_zone("expires_at"))
        .to_owned()
}

fn group_mapping() -> TableCreateStatement {
    table("group_mapping")
        .col(uuid("id").primary_key())
        .col(uuid("workspace_id"))
        .col(text("group_name"))
        .col(text("role"))
        .foreign_key(&mut owned_by("workspace_id", "scope"))
        .to_owned()
}
