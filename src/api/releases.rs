//! Routes for releases.

use axum::Json;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::Object,
    reply::{Created, NoContent},
};
use crate::{
    model::{List, Project, Release, ReleaseFields, ReleaseView, Result, Thing},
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

#[utoipa::path(
    get,
    path = "/projects/{id}/releases",
    responses((status = 200, body = List<ReleaseView>))
)]
async fn list_releases(project: Granted<Thing<Project>, View>) -> Result<Json<List<ReleaseView>>> {
    let releases = releases::list(project).await?;
    Ok(Json(releases.convert()))
}

/// Freezes every definition that the project could use.
#[utoipa::path(
    post,
    path = "/projects/{id}/releases",
    request_body = ReleaseFields,
    responses((status = 201, body = ReleaseView))
)]
async fn create_release(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Json<ReleaseView>>> {
    let release = releases::create(project, input).await?;
    Ok(Created(Json(release.into())))
}

#[utoipa::path(get, path = "/releases/{id}", responses((status = 200, body = ReleaseView)))]
async fn get_release(release: Granted<Release, View>) -> Json<ReleaseView> {
    Json(release.thing.into())
}

#[utoipa::path(delete, path = "/releases/{id}", responses((status = 204)))]
async fn delete_release(release: Granted<Release, Edit>) -> Result<NoContent> {
    releases::delete(release).await?;
    Ok(NoContent)
}
