//! History. It accepts only what the redactor has built.

use entity::{execution, execution_override, execution_part};
use sea_orm::{EntityTrait, Value};
use serde::Serialize;
use serde_json::value::RawValue;

use super::{Db, from_json, insert_all, run, select_tuples, unreadable};
use crate::{
    engine::{Archived, Redacted},
    model::{Execution, Result, Sealed, Uuid, json},
};

/// Executions in one statement. Each count makes a prepared statement of its own, and a connection keeps 100.
const ROWS: usize = 32;
/// Sealed bodies are stored in pieces of this size, since the driver and the database each copy a value that they write.
const PART: usize = 1 << 20;
/// The names of the overrides of the execution `e`, between spaces. A second query with a page's ids would be a prepared
/// statement for each size of page, and connections keep those.
const OVERRIDES: &str =
    "(SELECT string_agg(name, ' ') FROM execution_override WHERE execution_id = e.id)";

#[derive(Clone, Copy)]
pub enum Of {
    Project(Uuid),
    Request(Uuid),
    /// Oldest first, unlike the others, so that a client can follow a run.
    Run(Uuid),
}

/// An execution without its bodies, as the JSON that was stored. A page passes it on unparsed, so a field that is added
/// to [`Execution`] must be optional.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Listed {
    #[serde(skip)]
    pub id: Uuid,
    json: Box<RawValue>,
}

impl Listed {
    pub fn parse(&self) -> Result<Execution> {
        from_json(self.json.get())
    }
}

pub async fn insert(db: &impl Db, executions: &[&Redacted<Archived>]) -> Result<()> {
    // Written out, since the query builder would copy each body once more.
    for batch in executions.chunks(ROWS) {
        let row = |at: usize| {
            format!(
                "(${}, ${}, ${}, ${}, ${}, ${})",
                at + 1,
                at + 2,
                at + 3,
                at + 4,
                at + 5,
                at + 6
            )
        };
        let rows = (0..batch.len())
            .map(|index| row(6 * index))
            .collect::<Vec<_>>()
            .join(", ");
        let sql = format!(
            "INSERT INTO execution (id, project_id, request_id, run_id, record, bodies) VALUES {rows}"
        );
        run(
            db,
            &sql,
            batch
                .iter()
                .flat_map(|execution| to_row(execution))
                .collect::<Vec<_>>(),
        )
        .await?;
    }
    let mut names = Vec::new();
    for execution in executions {
        for (bytes, position) in execution.bodies.0.chunks(PART).zip(0..).skip(1) {
            let part = execution_part::Model {
                execution_id: execution.id,
                position,
                bytes: bytes.to_vec(),
            };
            insert_all::<execution_part::Entity>(db, [part].into_iter()).await?;
        }
        let row = |name: &String| execution_override::Model {
            execution_id: execution.id,
            name: name.clone(),
        };
        names.extend(execution.overrides.iter().map(row));
    }
    insert_all::<execution_override::Entity>(db, names.into_iter()).await
}

fn to_row(
    Archived {
        id,
        project_id,
        request_id,
        run_id,
        record,
        bodies,
        overrides: _,
    }: &Archived,
) -> [Value; 6] {
    let first = bodies.0[..PART.min(bodies.0.len())].to_vec();
    [
        (*id).into(),
        (*project_id).into(),
        (*request_id).into(),
        (*run_id).into(),
        record.into(),
        first.into(),
    ]
}

/// Without bodies.
pub async fn list(db: &impl Db, of: Of, cursor: Option<Uuid>, limit: u64) -> Result<Vec<Listed>> {
    let (newest_first, oldest_first) = (("<", "DESC", Uuid::max()), (">", "ASC", Uuid::nil()));
    let (column, owner, (past, order, start)) = match of {
        Of::Project(id) => ("project_id", id, newest_first),
        Of::Request(id) => ("request_id", id, newest_first),
        Of::Run(id) => ("run_id", id, oldest_first),
    };
    let sql = format!(
        "SELECT id, record, {OVERRIDES} AS overrides FROM execution e \
         WHERE {column} = $1 AND id {past} $2 ORDER BY id {order} LIMIT $3"
    );
    let listed = |(id, mut record, overrides): (Uuid, String, Option<String>)| {
        if overrides.is_some() {
            record = json::text(&with_overrides(&record, overrides)?);
        }
        Ok(Listed {
            id,
            json: RawValue::from_string(record).map_err(|_| unreadable())?,
        })
    };
    let values = [
        owner.into(),
        cursor.unwrap_or(start).into(),
        (limit as i64).into(),
    ];
    select_tuples(db, &sql, values)
        .await?
        .into_iter()
        .map(listed)
        .collect()
}

fn with_overrides(record: &str, names: Option<String>) -> Result<Execution> {
    let mut overrides: Vec<String> = names
        .iter()
        .flat_map(|names| names.split(' '))
        .map(Into::into)
        .collect();
    overrides.sort();
    Ok(Execution {
        overrides,
        ..from_json(record)?
    })
}

pub async fn project_of(db: &impl Db, id: Uuid) -> Result<Option<Uuid>> {
    Ok(select_tuples(
        db,
        "SELECT project_id FROM execution WHERE id = $1",
        [id.into()],
    )
    .await?
    .pop())
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<(Execution, Sealed)>> {
    let sql =
        format!("SELECT record, bodies, {OVERRIDES} AS overrides FROM execution e WHERE id = $1");
    let found: Option<(String, Vec<u8>, Option<String>)> =
        select_tuples(db, &sql, [id.into()]).await?.pop();
    let Some((record, mut bodies, overrides)) = found else {
        return Ok(None);
    };
    let sql = "SELECT bytes FROM execution_part WHERE execution_id = $1 ORDER BY position";
    select_tuples::<Vec<u8>>(db, sql, [id.into()])
        .await?
        .into_iter()
        .for_each(|part| bodies.extend(part));
    Ok(Some((with_overrides(&record, overrides)?, Sealed(bodies))))
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    execution::Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

/// For each project, the id from which its history is kept: `oldest`, or a later one that leaves `most` executions.
pub async fn horizons(db: &impl Db, oldest: Uuid, most: u32) -> Result<Vec<(Uuid, Uuid)>> {
    let sql = "SELECT p.id, (SELECT e.id FROM execution e WHERE e.project_id = p.id ORDER BY e.id DESC LIMIT 1 OFFSET $1) \
               FROM scope p WHERE p.kind = 'project'";
    let rows: Vec<(Uuid, Option<Uuid>)> =
        select_tuples(db, sql, [(i64::from(most) - 1).into()]).await?;
    Ok(rows
        .into_iter()
        .map(|(project, by_count)| (project, by_count.map_or(oldest, |id| id.max(oldest))))
        .collect())
}

/// Removes some of a project's executions before `horizon`, few enough not to hold up other writers. Returns how many.
pub async fn prune(db: &impl Db, project: Uuid, horizon: Uuid) -> Result<u64> {
    let sql = "DELETE FROM execution WHERE id IN (SELECT id FROM execution WHERE project_id = $1 AND id < $2 ORDER BY id LIMIT 500)";
    run(db, sql, [project.into(), horizon.into()]).await
}
