//! Outputs.

use entity::output::{self, Column};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, sea_query::OnConflict,
};

use super::{BATCH, Db, from_json, run, select};
use crate::model::{Environments, Output, Result, Sealed, Uuid, json, now};

/// Whose outputs, and in which project.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Owner {
    pub project: Uuid,
    pub account: Uuid,
}

impl Owner {
    fn rows(self) -> sea_orm::DeleteMany<output::Entity> {
        output::Entity::delete_many()
            .filter(Column::ProjectId.eq(self.project))
            .filter(Column::AccountId.eq(self.account))
    }
}

pub async fn list(db: &impl Db, owner: Owner) -> Result<Vec<Output>> {
    let sql = "SELECT * FROM output WHERE project_id = $1 AND account_id = $2";
    let from_row = |row: output::Model| {
        let output::Model {
            id,
            workspace_environment_id,
            project_environment_id,
            expires_at,
            ..
        } = row;
        let environments = Environments {
            workspace_environment_id,
            project_environment_id,
        };
        Ok(Output {
            id,
            environments,
            value: Sealed(row.value),
            expires_at,
            options: from_json(&row.traits)?,
        })
    };
    select(db, sql, [owner.project.into(), owner.account.into()])
        .await?
        .into_iter()
        .map(from_row)
        .collect()
}

/// Each key gets its new output, or loses the one that it has.
pub async fn apply(db: &impl Db, owner: Owner, changes: &[(String, Option<Output>)]) -> Result<()> {
    let to_row = |key: &String, output: &Output| output::Model {
        id: output.id,
        project_id: owner.project,
        account_id: owner.account,
        workspace_environment_id: output.environments.workspace_environment_id,
        project_environment_id: output.environments.project_environment_id,
        key: key.clone(),
        value: output.value.0.clone(),
        traits: json::text(&output.options),
        expires_at: output.expires_at,
    };
    for batch in changes.chunks(BATCH) {
        let removed: Vec<_> = batch
            .iter()
            .filter(|(_, output)| output.is_none())
            .map(|(key, _)| key.clone())
            .collect();
        if !removed.is_empty() {
            owner
                .rows()
                .filter(Column::Key.is_in(removed))
                .exec(db)
                .await?;
        }
        let rows = batch.iter().filter_map(|(key, output)| {
            Some(
                to_row(key, output.as_ref()?)
                    .into_active_model()
                    .reset_all(),
            )
        });
        let mut replace = OnConflict::columns([Column::ProjectId, Column::AccountId, Column::Key]);
        replace.update_columns([Column::Id, Column::Value, Column::Traits, Column::ExpiresAt]);
        output::Entity::insert_many(rows.collect::<Vec<_>>())
            .on_conflict(replace)
            .exec_without_returning(db)
            .await?;
    }
    Ok(())
}

/// An expired output stays for a day, so that a preview can say why its name is unresolved.
pub async fn prune(db: &impl Db) -> Result<()> {
    run(
        db,
        "DELETE FROM output WHERE expires_at < $1",
        [(now() - chrono::Duration::days(1)).into()],
    )
    .await
    .map(drop)
}
