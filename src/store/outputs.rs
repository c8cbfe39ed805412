//! Outputs.

use chrono::Duration;
use entity::output::{Column, Entity, Model};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QuerySelect,
    QueryTrait,
    sea_query::{LockBehavior, LockType, OnConflict},
};

use super::{BATCH, Db, Tx, from_json, select};
use crate::model::{
    Environments, Output, OutputChange, Result, Sealed, ThingKind, Uuid, json, now,
};

/// An expired output stays this long, so that a preview can say why its name is unresolved.
const KEPT_AFTER_EXPIRY: Duration = Duration::days(1);

/// The condition that neither of an output's environments is in the bin.
pub(super) const IS_LIVE: &str = "\
    NOT EXISTS (SELECT 1 FROM binned_scope WHERE binned_scope.id = output.workspace_environment_id) \
    AND NOT EXISTS (SELECT 1 FROM binned_scope WHERE binned_scope.id = output.project_environment_id)";

/// The column by which an output goes with a deleted scope of this kind, in this project.
pub(super) fn link_to(kind: ThingKind, project: Option<Uuid>) -> Column {
    match (kind, project) {
        (ThingKind::Environment, Some(_)) => Column::ProjectEnvironmentId,
        (ThingKind::Environment, None) => Column::WorkspaceEnvironmentId,
        _ => Column::ProjectId,
    }
}

/// Whose outputs, and in which project.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Owner {
    pub workspace: Uuid,
    pub project: Uuid,
    pub account: Uuid,
}

pub async fn list(db: &impl Db, owner: Owner) -> Result<Vec<Output>> {
    // Raw SQL, because every preview and execution reads this. benches/run measures both.
    let sql =
        format!("SELECT * FROM output WHERE project_id = $1 AND account_id = $2 AND {IS_LIVE}");
    let rows: Vec<Model> = select(db, &sql, [owner.project.into(), owner.account.into()]).await?;
    rows.into_iter().map(from_row).collect()
}

/// Gives each key its new output, or removes the one that it has.
pub async fn apply(tx: &Tx, owner: Owner, changes: &[OutputChange]) -> Result<()> {
    if !changes.is_empty() {
        // Outputs are among the reads that a server keeps, also when they come with history.
        tx.mark();
    }

    for batch in changes.chunks(BATCH) {
        let mut removed_keys = Vec::new();
        let mut new_rows = Vec::new();
        for OutputChange { key, output } in batch {
            match output {
                Some(output) => new_rows.push(to_row(owner, key, output)),
                None => removed_keys.push(key.as_str()),
            }
        }

        remove(tx, owner, removed_keys).await?;
        insert_or_replace(tx, new_rows).await?;
    }
    Ok(())
}

/// Removes the outputs that expired long ago. It passes over rows that another writer has locked,
/// and so waits for nobody.
pub async fn prune(db: &impl Db) -> Result<()> {
    let expired = Entity::find()
        .select_only()
        .column(Column::Id)
        .filter(Column::ExpiresAt.lt(now() - KEPT_AFTER_EXPIRY))
        .lock_with_behavior(LockType::Update, LockBehavior::SkipLocked);

    Entity::delete_many()
        .filter(Column::Id.in_subquery(expired.into_query()))
        .exec(db)
        .await?;
    Ok(())
}

async fn remove(db: &impl Db, owner: Owner, keys: Vec<&str>) -> Result<()> {
    if keys.is_empty() {
        return Ok(());
    }
    Entity::delete_many()
        .filter(Column::ProjectId.eq(owner.project))
        .filter(Column::AccountId.eq(owner.account))
        .filter(Column::Key.is_in(keys))
        .exec(db)
        .await?;
    Ok(())
}

async fn insert_or_replace(db: &impl Db, rows: Vec<Model>) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let mut replace = OnConflict::columns([Column::ProjectId, Column::AccountId, Column::Key]);
    replace.update_columns([Column::Id, Column::Value, Column::Traits, Column::ExpiresAt]);

    let rows = rows
        .into_iter()
        .map(|row| row.into_active_model().reset_all());
    Entity::insert_many(rows)
        .on_conflict(replace)
        .exec_without_returning(db)
        .await?;
    Ok(())
}

fn to_row(owner: Owner, key: &str, output: &Output) -> Model {
    Model {
        id: output.id,
        project_id: owner.project,
        account_id: owner.account,
        workspace_environment_id: output.environments.workspace_environment_id,
        project_environment_id: output.environments.project_environment_id,
        key: key.to_owned(),
        value: output.value.0.clone(),
        traits: json::text(&output.options),
        expires_at: output.expires_at,
    }
}

fn from_row(row: Model) -> Result<Output> {
    Ok(Output {
        id: row.id,
        environments: Environments {
            workspace_environment_id: row.workspace_environment_id,
            project_environment_id: row.project_environment_id,
        },
        value: Sealed(row.value),
        expires_at: row.expires_at,
        options: from_json(&row.traits)?,
    })
}
