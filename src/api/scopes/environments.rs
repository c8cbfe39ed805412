//! Routes for environments.

use super::*;
use crate::model::{Environment, Project, Workspace};

#[derive(Serialize, ToSchema)]
#[schema(as = Environment)]
pub(super) struct Shown {
    #[serde(flatten)]
    meta: Meta,
    #[serde(flatten)]
    fields: Environment,
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(
            list_workspace_environments,
            create_workspace_environment
        ))
        .routes(routes!(
            list_project_environments,
            create_project_environment
        ))
        .routes(routes!(
            get_environment,
            update_environment,
            delete_environment
        ))
        .routes(routes!(duplicate_environment))
}

#[utoipa::path(get, path = "/workspaces/{id}/environments", responses((status = 200, body = List<Shown>)))]
async fn list_workspace_environments(
    workspace: Granted<Thing<Workspace>, View>,
) -> Result<Json<List<Scope>>> {
    scopes::list(workspace, Kind::Environment).await.map(Json)
}

#[utoipa::path(post, path = "/workspaces/{id}/environments", request_body = Environment, responses((status = 201, body = Shown)))]
async fn create_workspace_environment(
    workspace: Granted<Thing<Workspace>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    scopes::create(workspace, Kind::Environment, input)
        .await
        .map(Created)
}

#[utoipa::path(get, path = "/projects/{id}/environments", responses((status = 200, body = List<Shown>)))]
async fn list_project_environments(
    project: Granted<Thing<Project>, View>,
) -> Result<Json<List<Scope>>> {
    scopes::list(project, Kind::Environment).await.map(Json)
}

#[utoipa::path(post, path = "/projects/{id}/environments", request_body = Environment, responses((status = 201, body = Shown)))]
async fn create_project_environment(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    scopes::create(project, Kind::Environment, input)
        .await
        .map(Created)
}

#[utoipa::path(get, path = "/environments/{id}", responses((status = 200, body = Shown)))]
async fn get_environment(environment: Granted<Thing<Environment>, View>) -> Scope {
    scopes::read(environment)
}

#[utoipa::path(patch, path = "/environments/{id}", request_body = Environment, responses((status = 200, body = Shown)))]
async fn update_environment(
    environment: Granted<Thing<Environment>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(environment, expected, patch).await
}

#[utoipa::path(delete, path = "/environments/{id}", responses((status = 204)))]
async fn delete_environment(
    environment: Granted<Thing<Environment>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    scopes::delete(environment, expected).await.map(Into::into)
}

#[utoipa::path(post, path = "/environments/{id}/duplicate", request_body = Duplication, responses((status = 201, body = Shown)))]
async fn duplicate_environment(
    environment: Granted<Thing<Environment>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    duplicate(environment, input).await.map(Created)
}
