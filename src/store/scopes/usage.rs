//! Counts what would go with a scope if it were deleted.

use entity::{execution, output, release, run, scope, secret_store, upload};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select, sea_query::Expr,
};

use super::{Part, hidden::is_live, list, part::selecting};
use crate::{
    model::{Fields, Kind, LinkingProject, Meta, Result, Selector, Usage, Uuid},
    store::{Db, members, outputs, releases, variables},
};

/// It leaves the hosts of the requests unchecked, since those take the engine.
pub async fn usage(db: &impl Db, root: &Meta) -> Result<Usage> {
    let whole = Part::Whole(root);
    let scopes_inside = |kind: Kind| {
        scope::Entity::find()
            .filter(whole.condition())
            .filter(scope::Column::Kind.eq(kind.noun()))
            .filter(scope::Column::Id.ne(root.id))
    };
    let releases =
        release::Entity::find().filter(release::Column::ProjectId.in_subquery(whole.ids()));
    let uploads = upload::Entity::find().filter(upload::Column::ProjectId.in_subquery(whole.ids()));
    let runs = run::Entity::find().filter(run::Column::ProjectId.in_subquery(whole.ids()));
    let stores = secret_store::Entity::find().filter(secret_store::Column::WorkspaceId.eq(root.id));
    let executions =
        execution::Entity::find().filter(execution::Column::ProjectId.in_subquery(whole.ids()));
    let output_link = outputs::link_to(root.kind.into(), root.project_id);
    let outputs = output::Entity::find()
        .filter(output_link.in_subquery(whole.ids()))
        .filter(Expr::cust(outputs::IS_LIVE));
    let broken_releases = releases::broken_by_deleting(db, root).await?;

    Ok(Usage {
        projects: count(db, scopes_inside(Kind::Project)).await?,
        environments: count(db, scopes_inside(Kind::Environment)).await?,
        folders: count(db, scopes_inside(Kind::Folder)).await?,
        requests: count(db, scopes_inside(Kind::Request)).await?,
        gateways: count(db, scopes_inside(Kind::Gateway)).await?,
        variables: count(db, variables::of_part(whole)).await?,
        libraries: count(db, scopes_inside(Kind::Library)).await?,
        executions: count(db, executions).await?,
        outputs: count(db, outputs).await?,
        releases: count(db, releases).await?,
        uploads: count(db, uploads).await?,
        runs: count(db, runs).await?,
        secret_stores: count(db, stores).await?,
        service_tokens: members::service_tokens(db, root.id).await?.len() as i64,
        selected_by: selectors(db, root.id).await?,
        hosts_checked: false,
        linked_by: linking_projects(db, root).await?,
        broken_releases: broken_releases.into_iter().map(Into::into).collect(),
    })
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
        .filter(is_live())
        .order_by_asc(scope::Column::Id)
        .into_tuple()
        .all(db)
        .await?;

    let selectors = rows.into_iter().map(|(id, name, project_id)| Selector {
        id,
        name,
        project_id,
        host_change: None,
    });
    Ok(selectors.collect())
}

async fn linking_projects(db: &impl Db, library: &Meta) -> Result<Vec<LinkingProject>> {
    let mut linking = Vec::new();
    if library.kind != Kind::Library {
        return Ok(linking);
    }

    for scope in list(db, Part::Owned(library, Kind::Project)).await? {
        if let Fields::Project(project) = scope.fields
            && project.library_ids.contains(&library.id)
        {
            linking.push(LinkingProject {
                id: scope.meta.id,
                name: project.name,
            });
        }
    }
    Ok(linking)
}
