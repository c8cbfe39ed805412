//! Ties the administrator's personal tokens to the administrator's token.

use sea_orm_migration::prelude::*;

#[derive(DeriveMigrationName)]
pub struct Migration;

/// Version 0.1.0 did not note which token made another. Any of these may come from the
/// administrator's token, and so must not outlive it once it has leaked.
const TIE_TOKENS: &str = "\
    UPDATE credential \
    SET source_id = parent.id \
    FROM credential AS parent \
    WHERE parent.kind = 'bootstrap' AND parent.account_id = credential.account_id \
    AND credential.kind = 'token' AND credential.source_id IS NULL";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let connection = manager.get_connection();
        connection.execute_unprepared(TIE_TOKENS).await?;
        Ok(())
    }
}
