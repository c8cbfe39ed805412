//! Routes for libraries.

use axum::Json;
use utoipa_axum::routes;

use super::replies::{LibraryReply, ScopeReply};
use crate::{
    api::{
        Routes,
        extract::Object,
        reply::{Created, NoContent},
    },
    model::{Kind, Library, List, Result, Scope, Thing, Workspace},
    service::{
        Expected,
        access::{Edit, Granted, View},
        editing::{bin, scopes},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_libraries, create_library))
        .routes(routes!(get_library, update_library, delete_library))
}

#[utoipa::path(
    get,
    path = "/workspaces/{id}/libraries",
    responses((status = 200, body = List<LibraryReply>))
)]
async fn list_libraries(
    workspace: Granted<Thing<Workspace>, View>,
) -> Result<Json<List<ScopeReply>>> {
    let libraries = scopes::list(workspace, Kind::Library).await?;
    Ok(Json(libraries.convert()))
}

#[utoipa::path(
    post,
    path = "/workspaces/{id}/libraries",
    request_body = Library,
    responses((status = 201, body = LibraryReply))
)]
async fn create_library(
    workspace: Granted<Thing<Workspace>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    let library = scopes::create(workspace, Kind::Library, input).await?;
    Ok(Created(library))
}

#[utoipa::path(get, path = "/libraries/{id}", responses((status = 200, body = LibraryReply)))]
async fn get_library(library: Granted<Thing<Library>, View>) -> Scope {
    library.thing.widen()
}

#[utoipa::path(
    patch,
    path = "/libraries/{id}",
    params(Expected),
    request_body = Library,
    responses((status = 200, body = LibraryReply))
)]
async fn update_library(
    library: Granted<Thing<Library>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(library, expected, patch).await
}

#[utoipa::path(delete, path = "/libraries/{id}", params(Expected), responses((status = 204)))]
async fn delete_library(
    library: Granted<Thing<Library>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_scope(library, expected).await?;
    Ok(NoContent)
}
