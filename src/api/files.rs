//! Routes for keeping a project as files, and for following a spec.

use axum::{Json, body::Body};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{self, Query},
    openapi::Binary,
};
use crate::{
    model::{Project, Result, Thing, Workspace, limits},
    service::{
        access::{Edit, Granted, View},
        transfer::{
            files::{self, Exchanged, FirstPushOptions, PullOptions, PushOptions, SentFolder},
            sync::{self, LastSync, SyncOptions, SyncResult},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(pull_files))
        .routes(routes!(diff_files))
        .routes(routes!(push_files))
        .routes(routes!(push_new_project))
        .routes(routes!(get_last_sync, sync_spec))
}

/// Merges the project's changes with a folder, and says which files to write. It changes nothing here.
#[utoipa::path(
    post,
    path = "/projects/{id}/pull",
    params(PullOptions),
    request_body = SentFolder,
    responses((status = 200, body = Exchanged))
)]
async fn pull_files(
    project: Granted<Thing<Project>, View>,
    Query(options): Query<PullOptions>,
    body: Body,
) -> Result<Json<Exchanged>> {
    let body = extract::read(body, limits::EXPORT).await?;
    Ok(Json(files::pull(project, options, &body).await?))
}

/// Says how a folder differs from the project, which is the `current` side.
#[utoipa::path(
    post,
    path = "/projects/{id}/diff",
    request_body = SentFolder,
    responses((status = 200, body = Exchanged))
)]
async fn diff_files(project: Granted<Thing<Project>, View>, body: Body) -> Result<Json<Exchanged>> {
    let body = extract::read(body, limits::EXPORT).await?;
    Ok(Json(files::diff(project, &body).await?))
}

/// Merges a folder's changes into the project. It is all or nothing, and with `conflicts` nothing.
#[utoipa::path(
    post,
    path = "/projects/{id}/push",
    params(PushOptions),
    request_body = SentFolder,
    responses((status = 200, body = Exchanged))
)]
async fn push_files(
    project: Granted<Thing<Project>, Edit>,
    Query(options): Query<PushOptions>,
    body: Body,
) -> Result<Json<Exchanged>> {
    let body = extract::read(body, limits::EXPORT).await?;
    Ok(Json(files::push(project, options, &body).await?))
}

/// Makes a project of a folder.
#[utoipa::path(
    post,
    path = "/workspaces/{id}/push",
    params(FirstPushOptions),
    request_body = SentFolder,
    responses((status = 200, body = Exchanged))
)]
async fn push_new_project(
    workspace: Granted<Thing<Workspace>, Edit>,
    Query(options): Query<FirstPushOptions>,
    body: Body,
) -> Result<Json<Exchanged>> {
    let body = extract::read(body, limits::EXPORT).await?;
    Ok(Json(files::push_first(workspace, options, &body).await?))
}

/// When the project last took an OpenAPI document, and from where.
#[utoipa::path(get, path = "/projects/{id}/sync", responses((status = 200, body = LastSync)))]
async fn get_last_sync(project: Granted<Thing<Project>, View>) -> Result<Json<LastSync>> {
    Ok(Json(sync::last(project).await?))
}

/// Brings a newer version of an OpenAPI document into the project. What people made of it stays.
#[utoipa::path(
    post,
    path = "/projects/{id}/sync",
    params(SyncOptions),
    request_body(content = Binary, content_type = "application/octet-stream"),
    responses((status = 200, body = SyncResult))
)]
async fn sync_spec(
    project: Granted<Thing<Project>, Edit>,
    Query(options): Query<SyncOptions>,
    body: Body,
) -> Result<Json<SyncResult>> {
    let body = extract::read(body, limits::IMPORT).await?;
    Ok(Json(sync::sync(project, options, body).await?))
}
