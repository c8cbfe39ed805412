//! History. It accepts only what the redactor has built.

use entity::{
    execution::{Column, Entity, Model},
    execution_override, execution_part, execution_summary,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use serde::Serialize;
use serde_json::value::RawValue;

use super::{Db, from_json, history, insert_all, insert_one, select_tuples, unreadable};
use crate::{
    engine::{Archived, Redacted},
    model::{Execution, ExecutionHeader, Result, Sealed, Uuid, json, new_id},
};

/// An execution's place in history, as the indexes spell it. It is the order of storing, so that
/// one that took long does not slip behind a reader's cursor.
pub(super) const PLACE: &str = "coalesce(stored_id, id)";

/// They come in the query of their page: a second one with the page's ids would be a prepared
/// statement for each size of page.
pub(super) const OVERRIDE_NAMES: &str =
    "(SELECT string_agg(name, ' ') FROM execution_override o WHERE o.execution_id = execution.id)";

/// Each number of rows makes a prepared statement of its own, and a connection keeps only 100.
const ROWS_PER_INSERT: usize = 32;
/// Sealed bodies are stored in parts of this size, since the driver and the database each copy a
/// value that they write.
const PART_BYTES: usize = 1 << 20;

/// An execution without its bodies, as the JSON that was stored. A page passes it on unparsed, so
/// a field that is added to [`Execution`] must be optional.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Listed {
    /// Its place in history.
    #[serde(skip)]
    pub cursor: Uuid,
    json: Box<RawValue>,
}

impl Listed {
    pub fn header(&self) -> Result<ExecutionHeader> {
        from_json(self.json.get())
    }

    pub fn parse(&self) -> Result<Execution> {
        from_json(self.json.get())
    }
}

/// An execution, with its bodies still sealed.
pub struct StoredExecution {
    pub execution: Execution,
    pub bodies: Sealed,
}

pub async fn insert(db: &impl Db, executions: &[&Redacted<Archived>]) -> Result<()> {
    for batch in executions.chunks(ROWS_PER_INSERT) {
        insert_rows(db, batch).await?;
    }

    let mut override_rows = Vec::new();
    for execution in executions {
        insert_later_parts(db, execution).await?;
        for name in &execution.overrides {
            override_rows.push(execution_override::Model {
                execution_id: execution.summary.header.id,
                name: name.clone(),
            });
        }
    }
    insert_all::<execution_override::Entity>(db, override_rows.into_iter()).await
}

async fn insert_rows(db: &impl Db, executions: &[&Redacted<Archived>]) -> Result<()> {
    let mut rows = Vec::new();
    let mut summaries = Vec::new();
    for execution in executions {
        let place = new_id();
        rows.push(to_row(execution, place));
        summaries.push(history::summary_row(&execution.summary, place));
    }

    insert_all::<Entity>(db, rows.into_iter()).await?;
    insert_all::<execution_summary::Entity>(db, summaries.into_iter()).await
}

fn to_row(execution: &Archived, place: Uuid) -> Model {
    let header = &execution.summary.header;
    let first_part = execution.bodies.0.chunks(PART_BYTES).next();
    Model {
        id: header.id,
        project_id: header.project_id,
        request_id: header.request_id,
        run_id: header.run_id,
        record: execution.record.clone(),
        bodies: first_part.unwrap_or_default().to_vec(),
        stored_id: Some(place),
    }
}

/// The execution's own row holds the first part.
async fn insert_later_parts(db: &impl Db, execution: &Archived) -> Result<()> {
    let parts = execution.bodies.0.chunks(PART_BYTES);
    for (position, bytes) in parts.enumerate().skip(1) {
        let part = execution_part::Model {
            execution_id: execution.summary.header.id,
            position: position as i32,
            bytes: bytes.to_vec(),
        };
        insert_one::<execution_part::Entity>(db, part).await?;
    }
    Ok(())
}

/// The executions of a run, oldest first so that a client can follow it, and without bodies. The
/// cursor is a place in history, or an execution's id.
///
/// Raw SQL, because benches/run measures this.
pub async fn of_run(
    db: &impl Db,
    run_id: Uuid,
    cursor: Option<Uuid>,
    limit: u64,
) -> Result<Vec<Listed>> {
    let sql = format!(
        "SELECT {PLACE}, record, {OVERRIDE_NAMES} AS overrides FROM execution \
         WHERE run_id = $1 \
         AND {PLACE} > coalesce((SELECT stored_id FROM execution WHERE id = $2), $2) \
         ORDER BY {PLACE} LIMIT $3"
    );
    let values = [
        run_id.into(),
        cursor.unwrap_or_default().into(),
        (limit as i64).into(),
    ];

    let rows = select_tuples(db, &sql, values).await?;
    rows.into_iter().map(to_listed).collect()
}

/// Takes a row of a page: its place, its record, and its [`OVERRIDE_NAMES`], separated by spaces.
pub(super) fn to_listed(row: (Uuid, String, Option<String>)) -> Result<Listed> {
    let (cursor, mut record, override_names) = row;
    if let Some(names) = override_names {
        let names = names.split(' ').map(str::to_owned).collect();
        record = json::text(&with_overrides(&record, names)?);
    }
    let json = RawValue::from_string(record).map_err(|_| unreadable())?;
    Ok(Listed { cursor, json })
}

fn with_overrides(record: &str, names: Vec<String>) -> Result<Execution> {
    let mut execution: Execution = from_json(record)?;
    execution.overrides = names;
    execution.overrides.sort();
    Ok(execution)
}

/// Reads no bodies, unlike [`find`].
pub async fn header(db: &impl Db, id: Uuid) -> Result<Option<ExecutionHeader>> {
    let query = Entity::find_by_id(id).select_only().column(Column::Record);
    let record: Option<String> = query.into_tuple().one(db).await?;
    record.as_deref().map(from_json).transpose()
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<StoredExecution>> {
    let Some(row) = Entity::find_by_id(id).one(db).await? else {
        return Ok(None);
    };

    let mut bodies = row.bodies;
    // Only a first part that is full can have others after it.
    if bodies.len() == PART_BYTES {
        for part in later_parts(db, id).await? {
            bodies.extend(part.bytes);
        }
    }

    let names = override_names(db, id).await?;
    Ok(Some(StoredExecution {
        execution: with_overrides(&row.record, names)?,
        bodies: Sealed(bodies),
    }))
}

async fn later_parts(db: &impl Db, id: Uuid) -> Result<Vec<execution_part::Model>> {
    let query = execution_part::Entity::find()
        .filter(execution_part::Column::ExecutionId.eq(id))
        .order_by_asc(execution_part::Column::Position);
    Ok(query.all(db).await?)
}

async fn override_names(db: &impl Db, id: Uuid) -> Result<Vec<String>> {
    let rows = execution_override::Entity::find()
        .filter(execution_override::Column::ExecutionId.eq(id))
        .all(db)
        .await?;
    Ok(rows.into_iter().map(|row| row.name).collect())
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}
