//! Routes for uploads.

use axum::{Json, body::Body};
use bytes::Bytes;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{self, Query},
    openapi::Binary,
    reply::{Created, NoContent},
};
use crate::{
    model::{List, Project, Result, Thing, Upload, limits},
    service::{
        access::{Edit, Granted, View},
        editing::uploads::{self, UploadName},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_uploads, create_upload))
        .routes(routes!(delete_upload))
}

#[utoipa::path(
    get,
    path = "/projects/{id}/uploads",
    responses((status = 200, body = List<Upload>))
)]
async fn list_uploads(project: Granted<Thing<Project>, View>) -> Result<Json<List<Upload>>> {
    let uploads = uploads::list(project).await?;
    Ok(Json(uploads))
}

/// The body is the file's bytes.
#[utoipa::path(
    post,
    path = "/projects/{id}/uploads",
    params(UploadName),
    request_body(content = Binary, content_type = "application/octet-stream"),
    responses((status = 201, body = Upload))
)]
async fn create_upload(
    project: Granted<Thing<Project>, Edit>,
    Query(name): Query<UploadName>,
    body: Body,
) -> Result<Created<Json<Upload>>> {
    let content = extract::read(body, limits::API_BODY).await?;
    let upload = uploads::create(project, name, Bytes::from_owner(content)).await?;
    Ok(Created(Json(upload)))
}

#[utoipa::path(delete, path = "/uploads/{id}", responses((status = 204)))]
async fn delete_upload(upload: Granted<Upload, Edit>) -> Result<NoContent> {
    uploads::delete(upload).await?;
    Ok(NoContent)
}
