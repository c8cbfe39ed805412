//! Who made a token, and what tells one audit entry from another.

use sea_orm_migration::{prelude::*, schema::*};

use crate::parts::{add_column, index};

#[derive(DeriveMigrationName)]
pub struct Migration;

/// The audit log already says who made each existing token.
const COPY_TOKEN_CREATORS: &str = "\
    UPDATE credential \
    SET created_by_id = audit_entry.actor_id, created_by_name = audit_entry.actor \
    FROM audit_entry \
    WHERE audit_entry.action = 'token.create' AND audit_entry.target_id = credential.id";

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        add_column(manager, "audit_entry", text_null("actor_kind")).await?;
        add_column(manager, "audit_entry", text_null("place")).await?;
        add_column(manager, "audit_entry", text_null("outcome")).await?;
        let by_target = index("audit_entry", &["action", "target_id", "id"]);
        manager.create_index(by_target).await?;

        // No foreign key: a token still names its creator after that account is deleted.
        add_column(manager, "credential", uuid_null("created_by_id")).await?;
        add_column(manager, "credential", text_null("created_by_name")).await?;
        let by_source = index("credential", &["source_id"]);
        manager.create_index(by_source).await?;

        let connection = manager.get_connection();
        connection.execute_unprepared(COPY_TOKEN_CREATORS).await?;
        Ok(())
    }
}
