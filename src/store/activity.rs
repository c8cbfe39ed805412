//! What the open event streams of a replica wait for. Each query serves all of them.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use entity::{credential, member, scope};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter, QuerySelect,
    sea_query::{Expr, ExprTrait, Query},
};

use super::{
    Db,
    members::to_standing,
    scopes::{Part, hidden::is_live},
};
use crate::model::{Kind, Result, Standing, Uuid, now};

const LAST_CHANGE: &str = "(SELECT coalesce(max(number), 0) FROM change_entry WHERE change_entry.workspace_id = scope.id)";
const NEWEST_EXECUTION: &str = "(SELECT coalesce(stored_id, id) FROM execution \
    WHERE execution.project_id = scope.id ORDER BY coalesce(stored_id, id) DESC LIMIT 1)";

/// An account's standing, by workspace.
pub type Standings = BTreeMap<Uuid, Standing>;
/// The place in history of each project's newest execution.
pub type NewestExecutions = BTreeMap<Uuid, Uuid>;

/// The number of the last entry in the log of each workspace that is not in the bin.
pub async fn last_changes(db: &impl Db) -> Result<BTreeMap<Uuid, i64>> {
    let query = scope::Entity::find()
        .select_only()
        .column(scope::Column::Id)
        .expr(Expr::cust(LAST_CHANGE))
        .filter(Part::Workspaces.condition());
    let pairs: Vec<(Uuid, i64)> = query.into_tuple().all(db).await?;
    Ok(pairs.into_iter().collect())
}

/// The standings behind each of these credentials that is still valid.
pub async fn standings(
    db: &impl Db,
    credentials: BTreeSet<Uuid>,
) -> Result<HashMap<Uuid, Standings>> {
    let is_unexpired = Condition::any()
        .add(credential::Column::ExpiresAt.is_null())
        .add(credential::Column::ExpiresAt.gt(now()));
    let is_same_account = Expr::col((member::Entity, member::Column::AccountId))
        .equals((credential::Entity, credential::Column::AccountId));
    let query = Query::select()
        .column((credential::Entity, credential::Column::Id))
        .columns([
            member::Column::WorkspaceId,
            member::Column::Role,
            member::Column::ReadSecrets,
            member::Column::Limits,
        ])
        .from(credential::Entity)
        .left_join(member::Entity, is_same_account)
        .cond_where(is_unexpired)
        .cond_where(Condition::all().add(credential::Column::Id.is_in(credentials)))
        .take();

    let mut by_credential: HashMap<Uuid, Standings> = HashMap::new();
    for row in db.query_all(&query).await? {
        let standings = by_credential.entry(row.try_get("", "id")?).or_default();
        let workspace: Option<Uuid> = row.try_get("", "workspace_id")?;
        if let Some(workspace) = workspace {
            let role: String = row.try_get("", "role")?;
            let limits: Option<String> = row.try_get("", "limits")?;
            let standing = to_standing(&role, row.try_get("", "read_secrets")?, limits.as_deref())?;
            standings.insert(workspace, standing);
        }
    }
    Ok(by_credential)
}

/// By workspace.
pub async fn newest_executions(
    db: &impl Db,
    workspaces: BTreeSet<Uuid>,
) -> Result<HashMap<Uuid, Arc<NewestExecutions>>> {
    let query = scope::Entity::find()
        .select_only()
        .columns([scope::Column::WorkspaceId, scope::Column::Id])
        .expr(Expr::cust(NEWEST_EXECUTION))
        .filter(scope::Column::WorkspaceId.is_in(workspaces))
        .filter(scope::Column::Kind.eq(Kind::Project.noun()))
        .filter(is_live());
    let rows: Vec<(Uuid, Uuid, Option<Uuid>)> = query.into_tuple().all(db).await?;

    let mut by_workspace: HashMap<Uuid, Arc<NewestExecutions>> = HashMap::new();
    for (workspace, project, execution) in rows {
        if let Some(execution) = execution {
            let of_workspace = by_workspace.entry(workspace).or_default();
            Arc::make_mut(of_workspace).insert(project, execution);
        }
    }
    Ok(by_workspace)
}
