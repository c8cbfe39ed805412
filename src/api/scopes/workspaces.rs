//! Routes for workspaces.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::replies::{ScopeReply, WorkspaceReply};
use crate::{
    api::{
        Routes,
        extract::{Input, Object},
        reply::{Created, NoContent},
    },
    model::{Caller, List, Result, Scope, Thing, Workspace},
    service::{
        App, Expected,
        access::{Edit, Granted, Person, View},
        editing::{
            bin,
            duplicate::{Duplication, duplicate},
            scopes,
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_workspaces, create_workspace))
        .routes(routes!(get_workspace, update_workspace, delete_workspace))
        .routes(routes!(duplicate_workspace))
}

#[utoipa::path(get, path = "/workspaces", responses((status = 200, body = List<WorkspaceReply>)))]
async fn list_workspaces(State(app): State<App>, caller: Caller) -> Result<Json<List<ScopeReply>>> {
    let workspaces = scopes::list_workspaces(&app, &caller).await?;
    Ok(Json(workspaces.convert()))
}

#[utoipa::path(
    post,
    path = "/workspaces",
    request_body = Workspace,
    responses((status = 201, body = WorkspaceReply))
)]
async fn create_workspace(
    State(app): State<App>,
    person: Person,
    Object(input): Object,
) -> Result<Created<Scope>> {
    let workspace = scopes::create_workspace(&app, &person, input).await?;
    Ok(Created(workspace))
}

#[utoipa::path(get, path = "/workspaces/{id}", responses((status = 200, body = WorkspaceReply)))]
async fn get_workspace(workspace: Granted<Thing<Workspace>, View>) -> Scope {
    workspace.thing.widen()
}

#[utoipa::path(
    patch,
    path = "/workspaces/{id}",
    params(Expected),
    request_body = Workspace,
    responses((status = 200, body = WorkspaceReply))
)]
async fn update_workspace(
    workspace: Granted<Thing<Workspace>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(workspace, expected, patch).await
}

#[utoipa::path(delete, path = "/workspaces/{id}", params(Expected), responses((status = 204)))]
async fn delete_workspace(
    workspace: Granted<Thing<Workspace>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_scope(workspace, expected).await?;
    Ok(NoContent)
}

#[utoipa::path(
    post,
    path = "/workspaces/{id}/duplicate",
    request_body = Duplication,
    responses((status = 201, body = WorkspaceReply))
)]
async fn duplicate_workspace(
    workspace: Granted<Thing<Workspace>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    let copy = duplicate(workspace, input).await?;
    Ok(Created(copy))
}
