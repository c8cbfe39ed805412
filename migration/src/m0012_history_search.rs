//! A summary of each execution, by which history is searched.

use sea_orm_migration::{
    prelude::*,
    schema::*,
    sea_orm::{
        QueryResult,
        prelude::{DateTimeUtc, Uuid},
    },
};
use serde_json::Value;

use crate::parts::{create, index, owned_by, table};

const BATCH: u64 = 500;
const LONGEST_TEXT: usize = 1000;

const COLUMNS: [&str; 13] = [
    "execution_id",
    "place",
    "project_id",
    "request_id",
    "gateway_id",
    "workspace_environment_id",
    "project_environment_id",
    "started_at",
    "status",
    "outcome",
    "actor",
    "title",
    "url",
];

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        create(manager, [execution_summary()], []).await?;
        summarize_history(manager).await?;

        let indexes = [
            index("execution_summary", &["project_id", "place"]),
            index("execution_summary", &["request_id", "place"]),
        ];
        create(manager, [], indexes).await?;

        // A request's history is read through the summaries from now on.
        let unused = Index::drop().name("execution_request_id_stored").to_owned();
        manager.drop_index(unused).await
    }
}

fn execution_summary() -> TableCreateStatement {
    table("execution_summary")
        .col(uuid("execution_id").primary_key())
        .col(uuid("place"))
        .col(uuid("project_id"))
        .col(uuid("request_id"))
        .col(uuid_null("gateway_id"))
        .col(uuid_null("workspace_environment_id"))
        .col(uuid_null("project_environment_id"))
        .col(uuid_null("private_to"))
        .col(big_integer("started_at"))
        .col(integer("status"))
        .col(text("outcome"))
        .col(text("actor"))
        .col(text("title"))
        .col(text("url"))
        .foreign_key(&mut owned_by("execution_id", "execution"))
        .to_owned()
}

async fn summarize_history(manager: &SchemaManager<'_>) -> Result<(), DbErr> {
    let connection = manager.get_connection();
    let mut last_id = Uuid::nil();
    loop {
        let batch = Query::select()
            .columns(["id", "stored_id", "project_id", "request_id", "record"])
            .from("execution")
            .and_where(Expr::col("id").gt(last_id))
            .order_by("id", Order::Asc)
            .limit(BATCH)
            .to_owned();
        let executions = connection.query_all(&batch).await?;
        let Some(last) = executions.last() else {
            return Ok(());
        };
        last_id = last.try_get("", "id")?;

        let mut insert = Query::insert();
        insert.into_table("execution_summary").columns(COLUMNS);
        for execution in &executions {
            insert.values_panic(summary_of(execution)?);
        }
        connection.execute(&insert).await?;
    }
}

/// A damaged record gets an empty summary, so that it stops no upgrade.
fn summary_of(execution: &QueryResult) -> Result<[Expr; COLUMNS.len()], DbErr> {
    let id: Uuid = execution.try_get("", "id")?;
    let stored_id: Option<Uuid> = execution.try_get("", "stored_id")?;
    let project_id: Uuid = execution.try_get("", "project_id")?;
    let request_id: Uuid = execution.try_get("", "request_id")?;
    let record: String = execution.try_get("", "record")?;
    let record: Value = serde_json::from_str(&record).unwrap_or_default();

    let link = |name: &str| text_of(&record[name]).parse::<Uuid>().ok();
    let started_at: DateTimeUtc = text_of(&record["startedAt"]).parse().unwrap_or_default();
    let status = record["response"]["status"].as_i64().unwrap_or(0);
    let title = format!(
        "{} {}",
        text_of(&record["request"]["method"]),
        text_of(&record["requestName"])
    );
    Ok([
        id.into(),
        stored_id.unwrap_or(id).into(),
        project_id.into(),
        request_id.into(),
        link("gatewayId").into(),
        link("workspaceEnvironmentId").into(),
        link("projectEnvironmentId").into(),
        started_at.timestamp_millis().into(),
        (status as i32).into(),
        text_of(&record["outcome"]).into(),
        searchable(text_of(&record["actor"])).into(),
        searchable(&title).into(),
        searchable(text_of(&record["request"]["url"])).into(),
    ])
}

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn searchable(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_TEXT).collect();
    start.to_lowercase().replace('\0', "")
}
