//! Counts what would go with a scope if it were deleted.

use entity::{execution, output, scope, variable};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select, sea_query::Expr,
};

use super::{Part, part::selecting};
use crate::{
    model::{Kind, Meta, Result, Selector, Usage, Uuid},
    store::{Db, releases},
};

pub async fn usage(db: &impl Db, root: &Meta) -> Result<Usage> {
    let whole = Part::Whole(root);
    let scopes_inside = |kind: Kind| {
        scope::Entity::find()
            .filter(whole.condition())
            .filter(scope::Column::Kind.eq(kind.noun()))
            .filter(scope::Column::Id.ne(root.id))
    };
    let variables =
        variable::Entity::find().filter(variable::Column::ScopeId.in_subquery(whole.ids()));
    let executions =
        execution::Entity::find().filter(execution::Column::ProjectId.in_subquery(whole.ids()));
    let outputs = output::Entity::find().filter(output_link(root).in_subquery(whole.ids()));
    let broken_releases = releases::broken_by_deleting(db, root).await?;

    Ok(Usage {
        projects: count(db, scopes_inside(Kind::Project)).await?,
        environments: count(db, scopes_inside(Kind::Environment)).await?,
        folders: count(db, scopes_inside(Kind::Folder)).await?,
        requests: count(db, scopes_inside(Kind::Request)).await?,
        variables: count(db, variables).await?,
        executions: count(db, executions).await?,
        outputs: count(db, outputs).await?,
        selected_by: selectors(db, root.id).await?,
        broken_releases: broken_releases.into_iter().map(Into::into).collect(),
    })
}

/// The column by which an output goes with this scope.
fn output_link(root: &Meta) -> output::Column {
    match (root.kind, root.project_id) {
        (Kind::Environment, Some(_)) => output::Column::ProjectEnvironmentId,
        (Kind::Environment, None) => output::Column::WorkspaceEnvironmentId,
        _ => output::Column::ProjectId,
    }
}

async fn count<E: EntityTrait>(db: &impl Db, rows: Select<E>) -> Result<i64> {
    let counted = rows.select_only().expr(Expr::cust("count(*)"));
    let count: Option<i64> = counted.into_tuple().one(db).await?;
    Ok(count.unwrap_or(0))
}

async fn selectors(db: &impl Db, environment: Uuid) -> Result<Vec<Selector>> {
    let rows: Vec<(Uuid, String, Uuid)> = scope::Entity::find()
        .select_only()
        .columns([
            scope::Column::Id,
            scope::Column::Name,
            scope::Column::ProjectId,
        ])
        .filter(selecting(environment))
        .order_by_asc(scope::Column::Id)
        .into_tuple()
        .all(db)
        .await?;

    let selectors = rows.into_iter().map(|(id, name, project_id)| Selector {
        id,
        name,
        project_id,
    });
    Ok(selectors.collect())
}
