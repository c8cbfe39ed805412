//! Routes for folders.

use super::*;
use crate::model::{Folder, Project};

#[derive(Serialize, ToSchema)]
#[schema(as = Folder)]
pub(super) struct Shown {
    #[serde(flatten)]
    meta: Meta,
    #[serde(flatten)]
    fields: Folder,
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_folders, create_folder))
        .routes(routes!(get_folder, update_folder, delete_folder))
        .routes(routes!(duplicate_folder))
}

#[utoipa::path(get, path = "/projects/{id}/folders", responses((status = 200, body = List<Shown>)))]
async fn list_folders(project: Granted<Thing<Project>, View>) -> Result<Json<List<Scope>>> {
    scopes::list(project, Kind::Folder).await.map(Json)
}

#[utoipa::path(post, path = "/projects/{id}/folders", request_body = Folder, responses((status = 201, body = Shown)))]
async fn create_folder(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    scopes::create(project, Kind::Folder, input)
        .await
        .map(Created)
}

#[utoipa::path(get, path = "/folders/{id}", responses((status = 200, body = Shown)))]
async fn get_folder(folder: Granted<Thing<Folder>, View>) -> Scope {
    scopes::read(folder)
}

#[utoipa::path(patch, path = "/folders/{id}", request_body = Folder, responses((status = 200, body = Shown)))]
async fn update_folder(
    folder: Granted<Thing<Folder>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(folder, expected, patch).await
}

#[utoipa::path(delete, path = "/folders/{id}", responses((status = 204)))]
async fn delete_folder(
    folder: Granted<Thing<Folder>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    scopes::delete(folder, expected).await.map(Into::into)
}

#[utoipa::path(post, path = "/folders/{id}/duplicate", request_body = Duplication, responses((status = 201, body = Shown)))]
async fn duplicate_folder(
    folder: Granted<Thing<Folder>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    duplicate(folder, input).await.map(Created)
}
