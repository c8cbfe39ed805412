//! Routes for the caller's own outputs, cookies and cached OAuth tokens.

use axum::Json;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Inner, Input},
    reply::{Created, NoContent},
};
use crate::{
    engine::ManualOutput,
    model::{CookieView, List, OutputKind, OutputView, Project, Result, Thing},
    service::{
        access::{Execute, Granted, View},
        sending::outputs,
    },
};

type InProject<P> = Granted<Thing<Project>, P>;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_outputs, set_output, clear_outputs))
        .routes(routes!(clear_output))
        .routes(routes!(list_cookies, clear_cookies))
        .routes(routes!(clear_cookie))
        .routes(routes!(clear_oauth_tokens))
}

#[utoipa::path(get, path = "/projects/{id}/outputs", responses((status = 200, body = List<OutputView>)))]
async fn list_outputs(project: InProject<View>) -> Result<Json<List<OutputView>>> {
    outputs::list(project).await.map(Json)
}

/// Sets an output by hand: a private value in a shared environment.
#[utoipa::path(post, path = "/projects/{id}/outputs", request_body = ManualOutput, responses((status = 201, body = OutputView)))]
async fn set_output(
    project: InProject<Execute>,
    Input(output): Input<ManualOutput>,
) -> Result<Created<Json<OutputView>>> {
    outputs::set(project, output).await.map(Json).map(Created)
}

#[utoipa::path(delete, path = "/projects/{id}/outputs", responses((status = 204)))]
async fn clear_outputs(project: InProject<Execute>) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Value, None)
        .await
        .map(Into::into)
}

#[utoipa::path(delete, path = "/projects/{id}/outputs/{outputId}", responses((status = 204)))]
async fn clear_output(project: InProject<Execute>, Inner(output): Inner) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Value, Some(output))
        .await
        .map(Into::into)
}

#[utoipa::path(get, path = "/projects/{id}/cookies", responses((status = 200, body = List<CookieView>)))]
async fn list_cookies(project: InProject<View>) -> Result<Json<List<CookieView>>> {
    outputs::list_cookies(project).await.map(Json)
}

#[utoipa::path(delete, path = "/projects/{id}/cookies", responses((status = 204)))]
async fn clear_cookies(project: InProject<Execute>) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Cookie, None)
        .await
        .map(Into::into)
}

#[utoipa::path(delete, path = "/projects/{id}/cookies/{cookieId}", responses((status = 204)))]
async fn clear_cookie(project: InProject<Execute>, Inner(cookie): Inner) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Cookie, Some(cookie))
        .await
        .map(Into::into)
}

#[utoipa::path(delete, path = "/projects/{id}/oauth-tokens", responses((status = 204)))]
async fn clear_oauth_tokens(project: InProject<Execute>) -> Result<NoContent> {
    outputs::clear(project, OutputKind::Token, None)
        .await
        .map(Into::into)
}
