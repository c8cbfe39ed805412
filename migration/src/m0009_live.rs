//! History in the order in which it was stored, and what replicas tell each other of work in flight.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{add_column, create, index, table};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        order_history_by_storage(manager).await?;

        let tables = [replica(), live_execution(), live_signal()];
        create(manager, tables, [index("live_signal", &["target_id"])]).await
    }
}

/// Older rows are not rewritten. Their own id stands in for the new column.
async fn order_history_by_storage(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    add_column(manager, "execution", uuid_null("stored_id")).await?;

    let connection = manager.get_connection();
    for column in ["project_id", "request_id", "run_id"] {
        let create = format!(
            "CREATE INDEX execution_{column}_stored ON execution ({column}, coalesce(stored_id, id))"
        );
        connection.execute_unprepared(&create).await?;
        let drop = format!("DROP INDEX execution_{column}_id");
        connection.execute_unprepared(&drop).await?;
    }
    Ok(())
}

fn replica() -> TableCreateStatement {
    table("replica")
        .col(uuid("id").primary_key())
        .col(timestamp_with_time_zone("seen_at"))
        .to_owned()
}

fn live_execution() -> TableCreateStatement {
    table("live_execution")
        .col(uuid("id").primary_key())
        .col(uuid("replica_id"))
        .col(uuid("project_id"))
        .col(uuid("account_id"))
        .col(text_null("call_key"))
        .col(boolean("is_open_socket"))
        .to_owned()
}

fn live_signal() -> TableCreateStatement {
    table("live_signal")
        .col(big_integer("number").auto_increment().primary_key())
        .col(uuid("target_id"))
        .col(blob_null("message"))
        .col(timestamp_with_time_zone("sent_at"))
        .to_owned()
}
