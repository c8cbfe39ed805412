//! Routes for environments.

use axum::Json;
use utoipa_axum::routes;

use super::replies::{EnvironmentReply, ScopeReply};
use crate::{
    api::{
        Routes,
        extract::{Input, Object},
        reply::{Created, NoContent},
    },
    model::{Environment, Kind, List, Project, Result, Scope, Thing, Workspace},
    service::{
        Expected,
        access::{Edit, Granted, View},
        editing::{
            bin,
            duplicate::{Duplication, duplicate},
            scopes,
        },
    },
};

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

#[utoipa::path(
    get,
    path = "/workspaces/{id}/environments",
    responses((status = 200, body = List<EnvironmentReply>))
)]
async fn list_workspace_environments(
    workspace: Granted<Thing<Workspace>, View>,
) -> Result<Json<List<ScopeReply>>> {
    let environments = scopes::list(workspace, Kind::Environment).await?;
    Ok(Json(environments.convert()))
}

#[utoipa::path(
    post,
    path = "/workspaces/{id}/environments",
    request_body = Environment,
    responses((status = 201, body = EnvironmentReply))
)]
async fn create_workspace_environment(
    workspace: Granted<Thing<Workspace>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    let environment = scopes::create(workspace, Kind::Environment, input).await?;
    Ok(Created(environment))
}

#[utoipa::path(
    get,
    path = "/projects/{id}/environments",
    responses((status = 200, body = List<EnvironmentReply>))
)]
async fn list_project_environments(
    project: Granted<Thing<Project>, View>,
) -> Result<Json<List<ScopeReply>>> {
    let environments = scopes::list(project, Kind::Environment).await?;
    Ok(Json(environments.convert()))
}

#[utoipa::path(
    post,
    path = "/projects/{id}/environments",
    request_body = Environment,
    responses((status = 201, body = EnvironmentReply))
)]
async fn create_project_environment(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    let environment = scopes::create(project, Kind::Environment, input).await?;
    Ok(Created(environment))
}

#[utoipa::path(
    get,
    path = "/environments/{id}",
    responses((status = 200, body = EnvironmentReply))
)]
async fn get_environment(environment: Granted<Thing<Environment>, View>) -> Scope {
    environment.thing.widen()
}

#[utoipa::path(
    patch,
    path = "/environments/{id}",
    params(Expected),
    request_body = Environment,
    responses((status = 200, body = EnvironmentReply))
)]
async fn update_environment(
    environment: Granted<Thing<Environment>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(environment, expected, patch).await
}

#[utoipa::path(delete, path = "/environments/{id}", params(Expected), responses((status = 204)))]
async fn delete_environment(
    environment: Granted<Thing<Environment>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_scope(environment, expected).await?;
    Ok(NoContent)
}

#[utoipa::path(
    post,
    path = "/environments/{id}/duplicate",
    request_body = Duplication,
    responses((status = 201, body = EnvironmentReply))
)]
async fn duplicate_environment(
    environment: Granted<Thing<Environment>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    let copy = duplicate(environment, input).await?;
    Ok(Created(copy))
}
