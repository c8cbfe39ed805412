//! Routes for previews, executions and history.

use axum::{Json, response::Response};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Input, Query},
    openapi::Binary,
    reply::{self, Created, NoContent},
};
use crate::{
    engine::Redacted,
    model::{
        Execution, Page, Paging, Preview, Project, Request, Result, Scope, ScopePreview, Thing,
    },
    service::{
        access::{Edit, Execute, Granted, View},
        sending::consent::{self, Consent, ConsentPage, ConsentStart},
        sending::execute::{self, Call},
        sending::history::{self, Listed, Recorded},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(preview_request))
        .routes(routes!(preview_scope))
        .routes(routes!(execute_request))
        .routes(routes!(list_request_executions))
        .routes(routes!(list_project_executions))
        .routes(routes!(get_execution, delete_execution))
        .routes(routes!(download_body))
        .routes(routes!(start_authorization))
        .routes(routes!(finish_authorization))
}

/// Shows what would be sent. It writes nothing and sends nothing.
#[utoipa::path(post, path = "/requests/{id}/preview", request_body = Call, responses((status = 200, body = Preview)))]
async fn preview_request(
    request: Granted<Thing<Request>, View>,
    Input(call): Input<Call>,
) -> Result<Json<Preview>> {
    execute::preview(request, call).await.map(Json)
}

/// The names in reach of any scope.
#[utoipa::path(post, path = "/scopes/{id}/preview", request_body = Call, responses((status = 200, body = ScopePreview)))]
async fn preview_scope(
    scope: Granted<Scope, View>,
    Input(call): Input<Call>,
) -> Result<Json<ScopePreview>> {
    execute::preview_scope(scope, call).await.map(Json)
}

/// Sends the request. The status is 201 whatever happened on the wire.
#[utoipa::path(post, path = "/requests/{id}/execute", request_body = Call, responses((status = 201, body = Execution)))]
async fn execute_request(
    request: Granted<Thing<Request>, Execute>,
    Input(call): Input<Call>,
) -> Result<Created<Json<Redacted<Execution>>>> {
    execute::execute(request, call).await.map(Json).map(Created)
}

#[utoipa::path(get, path = "/requests/{id}/executions", params(Paging), responses((status = 200, body = Page<Execution>)))]
async fn list_request_executions(
    of: Granted<Thing<Request>, View>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Listed>>> {
    history::list(of, paging).await.map(Json)
}

#[utoipa::path(get, path = "/projects/{id}/executions", params(Paging), responses((status = 200, body = Page<Execution>)))]
async fn list_project_executions(
    of: Granted<Thing<Project>, View>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Listed>>> {
    history::list(of, paging).await.map(Json)
}

#[utoipa::path(get, path = "/executions/{id}", responses((status = 200, body = Execution)))]
async fn get_execution(execution: Granted<Recorded, View>) -> Result<Json<Execution>> {
    history::read(execution).await.map(Json)
}

#[utoipa::path(delete, path = "/executions/{id}", responses((status = 204)))]
async fn delete_execution(execution: Granted<Recorded, Edit>) -> Result<NoContent> {
    history::delete(execution).await.map(Into::into)
}

/// The redacted body of the response, as a download.
#[utoipa::path(get, path = "/executions/{id}/body", responses((status = 200, body = Binary, content_type = "application/octet-stream")))]
async fn download_body(execution: Granted<Recorded, View>) -> Result<Response> {
    history::body(execution)
        .await
        .map(|(name, bytes)| reply::download(&name, "application/octet-stream", bytes))
}

/// Begins OAuth's authorization code grant: gives the provider's page to open.
#[utoipa::path(post, path = "/requests/{id}/authorization-url", request_body = ConsentStart, responses((status = 200, body = ConsentPage)))]
async fn start_authorization(
    request: Granted<Thing<Request>, Execute>,
    Input(input): Input<ConsentStart>,
) -> Result<Json<ConsentPage>> {
    consent::start(request, input).await.map(Json)
}

/// Trades the provider's code for a token, which is cached and never shown.
#[utoipa::path(post, path = "/requests/{id}/authorization", request_body = Consent, responses((status = 204)))]
async fn finish_authorization(
    request: Granted<Thing<Request>, Execute>,
    Input(input): Input<Consent>,
) -> Result<NoContent> {
    consent::finish(request, input).await.map(Into::into)
}
