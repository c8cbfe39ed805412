//! Routes for folders.

use axum::Json;
use utoipa_axum::routes;

use super::replies::{FolderReply, ScopeReply};
use crate::{
    api::{
        Routes,
        extract::{Input, Object},
        reply::{Created, NoContent},
    },
    model::{Folder, Kind, List, Project, Result, Scope, Thing},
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
        .routes(routes!(list_folders, create_folder))
        .routes(routes!(get_folder, update_folder, delete_folder))
        .routes(routes!(duplicate_folder))
}

#[utoipa::path(
    get,
    path = "/projects/{id}/folders",
    responses((status = 200, body = List<FolderReply>))
)]
async fn list_folders(project: Granted<Thing<Project>, View>) -> Result<Json<List<ScopeReply>>> {
    let folders = scopes::list(project, Kind::Folder).await?;
    Ok(Json(folders.convert()))
}

#[utoipa::path(
    post,
    path = "/projects/{id}/folders",
    request_body = Folder,
    responses((status = 201, body = FolderReply))
)]
async fn create_folder(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    let folder = scopes::create(project, Kind::Folder, input).await?;
    Ok(Created(folder))
}

#[utoipa::path(get, path = "/folders/{id}", responses((status = 200, body = FolderReply)))]
async fn get_folder(folder: Granted<Thing<Folder>, View>) -> Scope {
    folder.thing.widen()
}

#[utoipa::path(
    patch,
    path = "/folders/{id}",
    params(Expected),
    request_body = Folder,
    responses((status = 200, body = FolderReply))
)]
async fn update_folder(
    folder: Granted<Thing<Folder>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(folder, expected, patch).await
}

#[utoipa::path(delete, path = "/folders/{id}", params(Expected), responses((status = 204)))]
async fn delete_folder(
    folder: Granted<Thing<Folder>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_scope(folder, expected).await?;
    Ok(NoContent)
}

#[utoipa::path(
    post,
    path = "/folders/{id}/duplicate",
    request_body = Duplication,
    responses((status = 201, body = FolderReply))
)]
async fn duplicate_folder(
    folder: Granted<Thing<Folder>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    let copy = duplicate(folder, input).await?;
    Ok(Created(copy))
}
