//! Routes for the caller's own outputs, cookies and cached OAuth tokens.

use axum::Json;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Inner, Input},
    reply::{Created, NoContent},
};
use crate::{
    engine::{ManualOutput, Redacted},
    model::{CookieView, List, OutputKind, OutputView, Project, Result, Thing},
    service::{
        access::{Execute, Granted, View},
        sending::outputs,
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_outputs, set_output, clear_outputs))
        .routes(routes!(clear_output))
        .routes(routes!(list_cookies, clear_cookies))
        .routes(routes!(clear_cookie))
        .routes(routes!(clear_oauth_tokens))
}

#[utoipa::path(
    get,
    path = "/projects/{id}/outputs",
    responses((status = 200, body = List<OutputView>))
)]
async fn list_outputs(
    project: Granted<Thing<Project>, View>,
) -> Result<Json<Redacted<List<OutputView>>>> {
    let outputs = outputs::list(project).await?;
    Ok(Json(outputs))
}

/// Sets an output by hand: a private value in a shared environment.
#[utoipa::path(
    post,
    path = "/projects/{id}/outputs",
    request_body = ManualOutput,
    responses((status = 201, body = OutputView))
)]
async fn set_output(
    project: Granted<Thing<Project>, Execute>,
    Input(output): Input<ManualOutput>,
) -> Result<Created<Json<Redacted<OutputView>>>> {
    let saved = outputs::set(project, output).await?;
    Ok(Created(Json(saved)))
}

#[utoipa::path(delete, path = "/projects/{id}/outputs", responses((status = 204)))]
async fn clear_outputs(project: Granted<Thing<Project>, Execute>) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Value, None).await?;
    Ok(NoContent)
}

#[utoipa::path(delete, path = "/projects/{id}/outputs/{outputId}", responses((status = 204)))]
async fn clear_output(
    project: Granted<Thing<Project>, Execute>,
    Inner(output): Inner,
) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Value, Some(output)).await?;
    Ok(NoContent)
}

#[utoipa::path(
    get,
    path = "/projects/{id}/cookies",
    responses((status = 200, body = List<CookieView>))
)]
async fn list_cookies(
    project: Granted<Thing<Project>, View>,
) -> Result<Json<Redacted<List<CookieView>>>> {
    let cookies = outputs::list_cookies(project).await?;
    Ok(Json(cookies))
}

#[utoipa::path(delete, path = "/projects/{id}/cookies", responses((status = 204)))]
async fn clear_cookies(project: Granted<Thing<Project>, Execute>) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Cookie, None).await?;
    Ok(NoContent)
}

#[utoipa::path(delete, path = "/projects/{id}/cookies/{cookieId}", responses((status = 204)))]
async fn clear_cookie(
    project: Granted<Thing<Project>, Execute>,
    Inner(cookie): Inner,
) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Cookie, Some(cookie)).await?;
    Ok(NoContent)
}

#[utoipa::path(delete, path = "/projects/{id}/oauth-tokens", responses((status = 204)))]
async fn clear_oauth_tokens(project: Granted<Thing<Project>, Execute>) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Token, None).await?;
    Ok(NoContent)
}
