//! History. It accepts only what the redactor has built.

use std::collections::HashMap;

use entity::{
    execution::{self, Column},
    execution_override,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{Db, from_json, insert_all, run, select_tuples};
use crate::{
    engine::{Archived, Redacted},
    model::{Execution, Result, Sealed, Uuid},
};

#[derive(Clone, Copy)]
pub enum Of {
    Project(Uuid),
    Request(Uuid),
    /// Oldest first, unlike the others, so that a client can follow a run.
    Run(Uuid),
}

pub async fn insert(db: &impl Db, executions: &[&Redacted<Archived>]) -> Result<()> {
    let rows: Vec<_> = executions.iter().map(|execution| to_row(execution)).collect();
    insert_all::<execution::Entity>(db, rows.into_iter()).await?;
    let mut names = Vec::new();
    for execution in executions {
        let row = |name: &String| execution_override::Model { execution_id: execution.id, name: name.clone() };
        names.extend(execution.overrides.iter().map(row));
    }
    insert_all::<execution_override::Entity>(db, names.into_iter()).await
}

fn to_row(
    Archived { id, project_id, request_id, run_id, record, bodies, overrides: _ }: &Archived,
) -> execution::Model {
    execution::Model {
        id: *id,
        project_id: *project_id,
        request_id: *request_id,
        run_id: *run_id,
        record: record.clone(),
        bodies: bodies.0.clone(),
    }
}

/// Newest first, without bodies.
pub async fn list(db: &impl Db, of: Of, cursor: Option<Uuid>, limit: u64) -> Result<Vec<Execution>> {
    let mut query = execution::Entity::find().select_only().column(Column::Record).filter(match of {
        Of::Project(id) => Column::ProjectId.eq(id),
        Of::Request(id) => Column::RequestId.eq(id),
        Of::Run(id) => Column::RunId.eq(id),
    });
    let forwards = matches!(of, Of::Run(_));
    if let Some(cursor) = cursor {
        query = query.filter(if forwards { Column::Id.gt(cursor) } else { Column::Id.lt(cursor) });
    }
    let order = if forwards { sea_orm::Order::Asc } else { sea_orm::Order::Desc };
    with_overrides(db, query.order_by(Column::Id, order).limit(limit).into_tuple().all(db).await?).await
}

async fn with_overrides(db: &impl Db, records: Vec<String>) -> Result<Vec<Execution>> {
    let mut executions = records.iter().map(|record| from_json(record)).collect::<Result<Vec<Execution>>>()?;
    let ids: Vec<_> = executions.iter().map(|execution| execution.header.id).collect();
    let rows =
        execution_override::Entity::find().filter(execution_override::Column::ExecutionId.is_in(ids)).all(db).await?;
    let mut names: HashMap<Uuid, Vec<String>> = HashMap::new();
    for row in rows {
        names.entry(row.execution_id).or_default().push(row.name);
    }
    for execution in &mut executions {
        execution.overrides = names.remove(&execution.header.id).unwrap_or_default();
        execution.overrides.sort();
    }
    Ok(executions)
}

pub async fn project_of(db: &impl Db, id: Uuid) -> Result<Option<Uuid>> {
    Ok(select_tuples(db, "SELECT project_id FROM execution WHERE id = $1", [id.into()]).await?.pop())
}

pub async fn find(db: &impl Db, id: Uuid) -> Result<Option<(Execution, Sealed)>> {
    let Some(row) = execution::Entity::find_by_id(id).one(db).await? else { return Ok(None) };
    Ok(with_overrides(db, vec![row.record]).await?.pop().map(|execution| (execution, Sealed(row.bodies))))
}

pub async fn delete(db: &impl Db, id: Uuid) -> Result<()> {
    execution::Entity::delete_by_id(id).exec(db).await?;
    Ok(())
}

/// For each project, the id from which its history is kept: `oldest`, or a later one that leaves `most` executions.
pub async fn horizons(db: &impl Db, oldest: Uuid, most: u32) -> Result<Vec<(Uuid, Uuid)>> {
    let sql = "SELECT p.id, (SELECT e.id FROM execution e WHERE e.project_id = p.id ORDER BY e.id DESC LIMIT 1 OFFSET $1) \
               FROM scope p WHERE p.kind = 'project'";
    let rows: Vec<(Uuid, Option<Uuid>)> = select_tuples(db, sql, [(i64::from(most) - 1).into()]).await?;
    Ok(rows.into_iter().map(|(project, by_count)| (project, by_count.map_or(oldest, |id| id.max(oldest)))).collect())
}

/// Removes some of a project's executions before `horizon`, few enough not to hold up other writers. Returns how many.
pub async fn prune(db: &impl Db, project: Uuid, horizon: Uuid) -> Result<u64> {
    let sql = "DELETE FROM execution WHERE id IN (SELECT id FROM execution WHERE project_id = $1 AND id < $2 ORDER BY id LIMIT 500)";
    run(db, sql, [project.into(), horizon.into()]).await
}
