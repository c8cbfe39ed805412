//! Routes for libraries.

use super::*;
use crate::model::{Library, Workspace};

#[derive(Serialize, ToSchema)]
#[schema(as = Library)]
pub(super) struct Shown {
    #[serde(flatten)]
    meta: Meta,
    #[serde(flatten)]
    fields: Library,
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_libraries, create_library))
        .routes(routes!(get_library, update_library, delete_library))
}

#[utoipa::path(get, path = "/workspaces/{id}/libraries", responses((status = 200, body = List<Shown>)))]
async fn list_libraries(workspace: Granted<Thing<Workspace>, View>) -> Result<Json<List<Scope>>> {
    scopes::list(workspace, Kind::Library).await.map(Json)
}

#[utoipa::path(post, path = "/workspaces/{id}/libraries", request_body = Library, responses((status = 201, body = Shown)))]
async fn create_library(
    workspace: Granted<Thing<Workspace>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    scopes::create(workspace, Kind::Library, input)
        .await
        .map(Created)
}

#[utoipa::path(get, path = "/libraries/{id}", responses((status = 200, body = Shown)))]
async fn get_library(library: Granted<Thing<Library>, View>) -> Scope {
    scopes::read(library)
}

#[utoipa::path(patch, path = "/libraries/{id}", request_body = Library, responses((status = 200, body = Shown)))]
async fn update_library(
    library: Granted<Thing<Library>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(library, expected, patch).await
}

#[utoipa::path(delete, path = "/libraries/{id}", responses((status = 204)))]
async fn delete_library(
    library: Granted<Thing<Library>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    scopes::delete(library, expected).await.map(Into::into)
}
