//! Routes for workspaces.

use axum::extract::State;

use super::*;
use crate::{
    model::{Caller, Workspace},
    service::{App, access::Person},
};

#[derive(Serialize, ToSchema)]
#[schema(as = Workspace)]
pub(super) struct Shown {
    #[serde(flatten)]
    meta: Meta,
    #[serde(flatten)]
    fields: Workspace,
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_workspaces, create_workspace))
        .routes(routes!(get_workspace, update_workspace, delete_workspace))
        .routes(routes!(duplicate_workspace))
}

#[utoipa::path(get, path = "/workspaces", responses((status = 200, body = List<Shown>)))]
async fn list_workspaces(State(app): State<App>, caller: Caller) -> Result<Json<List<Scope>>> {
    scopes::list_workspaces(&app, &caller).await.map(Json)
}

#[utoipa::path(post, path = "/workspaces", request_body = Workspace, responses((status = 201, body = Shown)))]
async fn create_workspace(
    State(app): State<App>,
    caller: Person,
    Object(input): Object,
) -> Result<Created<Scope>> {
    scopes::create_workspace(&app, &caller, input)
        .await
        .map(Created)
}

#[utoipa::path(get, path = "/workspaces/{id}", responses((status = 200, body = Shown)))]
async fn get_workspace(workspace: Granted<Thing<Workspace>, View>) -> Scope {
    scopes::read(workspace)
}

#[utoipa::path(patch, path = "/workspaces/{id}", request_body = Workspace, responses((status = 200, body = Shown)))]
async fn update_workspace(
    workspace: Granted<Thing<Workspace>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(workspace, expected, patch).await
}

#[utoipa::path(delete, path = "/workspaces/{id}", responses((status = 204)))]
async fn delete_workspace(
    workspace: Granted<Thing<Workspace>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    scopes::delete(workspace, expected).await.map(Into::into)
}

#[utoipa::path(post, path = "/workspaces/{id}/duplicate", request_body = Duplication, responses((status = 201, body = Shown)))]
async fn duplicate_workspace(
    workspace: Granted<Thing<Workspace>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    duplicate(workspace, input).await.map(Created)
}
