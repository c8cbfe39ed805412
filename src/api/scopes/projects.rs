//! Routes for projects.

use axum::Json;
use utoipa_axum::routes;

use super::replies::{ProjectReply, ScopeReply};
use crate::{
    api::{
        Routes,
        extract::{Input, Object},
        reply::{Created, NoContent},
    },
    model::{Kind, List, Project, Result, Scope, Thing, Workspace},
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
        .routes(routes!(list_projects, create_project))
        .routes(routes!(get_project, update_project, delete_project))
        .routes(routes!(duplicate_project))
}

#[utoipa::path(
    get,
    path = "/workspaces/{id}/projects",
    responses((status = 200, body = List<ProjectReply>))
)]
async fn list_projects(
    workspace: Granted<Thing<Workspace>, View>,
) -> Result<Json<List<ScopeReply>>> {
    let projects = scopes::list(workspace, Kind::Project).await?;
    Ok(Json(projects.convert()))
}

#[utoipa::path(
    post,
    path = "/workspaces/{id}/projects",
    request_body = Project,
    responses((status = 201, body = ProjectReply))
)]
async fn create_project(
    workspace: Granted<Thing<Workspace>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    let project = scopes::create(workspace, Kind::Project, input).await?;
    Ok(Created(project))
}

#[utoipa::path(get, path = "/projects/{id}", responses((status = 200, body = ProjectReply)))]
async fn get_project(project: Granted<Thing<Project>, View>) -> Scope {
    project.thing.widen()
}

#[utoipa::path(
    patch,
    path = "/projects/{id}",
    params(Expected),
    request_body = Project,
    responses((status = 200, body = ProjectReply))
)]
async fn update_project(
    project: Granted<Thing<Project>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(project, expected, patch).await
}

#[utoipa::path(delete, path = "/projects/{id}", params(Expected), responses((status = 204)))]
async fn delete_project(
    project: Granted<Thing<Project>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_scope(project, expected).await?;
    Ok(NoContent)
}

#[utoipa::path(
    post,
    path = "/projects/{id}/duplicate",
    request_body = Duplication,
    responses((status = 201, body = ProjectReply))
)]
async fn duplicate_project(
    project: Granted<Thing<Project>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    let copy = duplicate(project, input).await?;
    Ok(Created(copy))
}
