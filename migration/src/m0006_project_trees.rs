//! Marks the requests that have an `auto` capture, and closes the gaps among positions.

use std::collections::HashMap;

use sea_orm_migration::{
    prelude::*,
    schema::boolean,
    sea_orm::{ConnectionTrait, prelude::Uuid},
};

/// How many requests are in memory at once. Each can have a body of several megabytes.
const BATCH: u64 = 100;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let add_column = Table::alter()
            .table("scope")
            .add_column(boolean("has_auto_capture").default(false))
            .to_owned();
        manager.alter_table(add_column).await?;

        mark_auto_captures(manager.get_connection()).await?;
        renumber_positions(manager.get_connection()).await
    }
}

async fn mark_auto_captures(db: &impl ConnectionTrait) -> Result<(), DbErr> {
    let mut last_seen = Uuid::nil();
    loop {
        let next_batch = Query::select()
            .columns(["id", "fields"])
            .from("scope")
            .and_where(Expr::col("kind").eq("request"))
            .and_where(Expr::col("id").gt(last_seen))
            .order_by("id", Order::Asc)
            .limit(BATCH)
            .take();
        let requests = db.query_all(&next_batch).await?;
        if requests.is_empty() {
            return Ok(());
        }

        for request in requests {
            let id: Uuid = request.try_get("", "id")?;
            let fields: String = request.try_get("", "fields")?;
            if has_auto_capture(&fields) {
                set(db, id, "has_auto_capture", true.into()).await?;
            }
            last_seen = id;
        }
    }
}

/// A damaged row has no capture that could be used, and does not stop the upgrade.
fn has_auto_capture(fields: &str) -> bool {
    let request: serde_json::Value = serde_json::from_str(fields).unwrap_or_default();
    let Some(captures) = request["captures"].as_array() else {
        return false;
    };
    captures.iter().any(|capture| capture["auto"] == true)
}

/// Version 0.1.0 stored a position past the end as it was given. This keeps the order of
/// siblings, and numbers them from 0.
async fn renumber_positions(db: &impl ConnectionTrait) -> Result<(), DbErr> {
    let in_order = Query::select()
        .columns(["id", "project_id", "parent_id", "position"])
        .from("scope")
        .and_where(Expr::col("kind").is_in(["folder", "request"]))
        .order_by("position", Order::Asc)
        .order_by("id", Order::Asc)
        .take();

    let mut next_positions: HashMap<Uuid, i32> = HashMap::new();
    for scope in db.query_all(&in_order).await? {
        let project: Uuid = scope.try_get("", "project_id")?;
        let folder: Option<Uuid> = scope.try_get("", "parent_id")?;
        let stored: i32 = scope.try_get("", "position")?;

        let position = next_positions.entry(folder.unwrap_or(project)).or_default();
        if stored != *position {
            set(db, scope.try_get("", "id")?, "position", (*position).into()).await?;
        }
        *position += 1;
    }
    Ok(())
}

async fn set(
    db: &impl ConnectionTrait,
    scope: Uuid,
    column: &'static str,
    value: Value,
) -> Result<(), DbErr> {
    let update = Query::update()
        .table("scope")
        .value(column, value)
        .and_where(Expr::col("id").eq(scope))
        .to_owned();
    db.execute(&update).await?;
    Ok(())
}
