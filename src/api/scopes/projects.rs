//! Routes for projects.

use super::*;
use crate::model::{Project, Workspace};

#[derive(Serialize, ToSchema)]
#[schema(as = Project)]
pub(super) struct Shown {
    #[serde(flatten)]
    meta: Meta,
    #[serde(flatten)]
    fields: Project,
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_projects, create_project))
        .routes(routes!(get_project, update_project, delete_project))
        .routes(routes!(duplicate_project))
}

#[utoipa::path(get, path = "/workspaces/{id}/projects", responses((status = 200, body = List<Shown>)))]
async fn list_projects(workspace: Granted<Thing<Workspace>, View>) -> Result<Json<List<Scope>>> {
    scopes::list(workspace, Kind::Project).await.map(Json)
}

#[utoipa::path(post, path = "/workspaces/{id}/projects", request_body = Project, responses((status = 201, body = Shown)))]
async fn create_project(
    workspace: Granted<Thing<Workspace>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    scopes::create(workspace, Kind::Project, input)
        .await
        .map(Created)
}

#[utoipa::path(get, path = "/projects/{id}", responses((status = 200, body = Shown)))]
async fn get_project(project: Granted<Thing<Project>, View>) -> Scope {
    scopes::read(project)
}

#[utoipa::path(patch, path = "/projects/{id}", request_body = Project, responses((status = 200, body = Shown)))]
async fn update_project(
    project: Granted<Thing<Project>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(project, expected, patch).await
}

#[utoipa::path(delete, path = "/projects/{id}", responses((status = 204)))]
async fn delete_project(
    project: Granted<Thing<Project>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    scopes::delete(project, expected).await.map(Into::into)
}

#[utoipa::path(post, path = "/projects/{id}/duplicate", request_body = Duplication, responses((status = 201, body = Shown)))]
async fn duplicate_project(
    project: Granted<Thing<Project>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    duplicate(project, input).await.map(Created)
}
