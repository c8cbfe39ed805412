//! Routes for releases.

use axum::Json;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::Object,
    reply::{Created, NoContent},
};
use crate::{
    model::{List, Project, Release, ReleaseFields, Result, Thing},
    service::{
        access::{Edit, Granted, View},
        editing::releases,
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_releases, create_release))
        .routes(routes!(get_release, delete_release))
}

#[utoipa::path(get, path = "/projects/{id}/releases", responses((status = 200, body = List<Release>)))]
async fn list_releases(project: Granted<Thing<Project>, View>) -> Result<Json<List<Release>>> {
    releases::list(project).await.map(Json)
}

/// Freezes every definition that the project could use.
#[utoipa::path(post, path = "/projects/{id}/releases", request_body = ReleaseFields, responses((status = 201, body = Release)))]
async fn create_release(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Json<Release>>> {
    releases::create(project, input)
        .await
        .map(Json)
        .map(Created)
}

#[utoipa::path(get, path = "/releases/{id}", responses((status = 200, body = Release)))]
async fn get_release(release: Granted<Release, View>) -> Json<Release> {
    Json(release.thing)
}

#[utoipa::path(delete, path = "/releases/{id}", responses((status = 204)))]
async fn delete_release(release: Granted<Release, Edit>) -> Result<NoContent> {
    releases::delete(release).await.map(Into::into)
}
