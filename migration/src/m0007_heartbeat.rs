//! The row that the health check writes.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::table;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let heartbeat = table("heartbeat")
            .col(integer("id").primary_key())
            .col(timestamp_with_time_zone_null("at"))
            .to_owned();
        manager.create_table(heartbeat).await?;

        let only_row = "INSERT INTO heartbeat (id) VALUES (1)";
        let connection = manager.get_connection();
        connection.execute_unprepared(only_row).await?;
        Ok(())
    }
}
