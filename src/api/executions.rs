//! Routes for previews, executions and history.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{EventsWanted, Input, Query},
    live::execution_events,
    openapi::Binary,
    reply::{self, Created, NoContent},
};
use crate::{
    engine::Redacted,
    model::{
        Execution, HistoryQuery, Page, Preview, Project, Request, Result, Scope, ScopePreview,
        Thing,
    },
    service::{
        access::{Edit, Execute, Granted, View},
        sending::{
            call::Call,
            download, execute, follow,
            history::{self, Listed, Recorded},
            preview,
            target::Target,
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(preview_request))
        .routes(routes!(preview_scope))
        .routes(routes!(execute_request))
        .routes(routes!(execute_unsaved))
        .routes(routes!(list_request_executions))
        .routes(routes!(list_project_executions))
        .routes(routes!(get_execution, delete_execution))
        .routes(routes!(download_body))
}

/// Shows what would be sent. It writes nothing and sends nothing.
#[utoipa::path(
    post,
    path = "/requests/{id}/preview",
    request_body = Call,
    responses((status = 200, body = Preview)),
)]
async fn preview_request(
    request: Granted<Thing<Request>, View>,
    Input(call): Input<Call>,
) -> Result<Json<Redacted<Preview>>> {
    let preview = preview::of_request(Target::saved(request, call).await?).await?;
    Ok(Json(preview))
}

/// The names in reach of any scope.
///
/// With a `draft`, it is the whole preview of an unsaved request in that project or folder.
#[utoipa::path(
    post,
    path = "/scopes/{id}/preview",
    request_body = Call,
    responses((status = 200, body = ScopePreview)),
)]
async fn preview_scope(scope: Granted<Scope, View>, Input(call): Input<Call>) -> Result<Response> {
    if call.draft.is_some() {
        let preview = preview::of_request(Target::unsaved(scope, call).await?).await?;
        return Ok(Json(preview).into_response());
    }
    let names = preview::of_scope(scope, call).await?;
    Ok(Json(names).into_response())
}

/// Sends the request. The status is 201 whatever happened on the wire.
///
/// With `Accept: text/event-stream` it is 200, with the events `started`, `head`, `message`,
/// `unsent` and `finished`. The last holds the execution.
#[utoipa::path(
    post,
    path = "/requests/{id}/execute",
    request_body = Call,
    responses(
        (status = 201, body = Execution),
        (status = 200, body = String, content_type = "text/event-stream"),
    ),
)]
async fn execute_request(
    request: Granted<Thing<Request>, Execute>,
    wanted: EventsWanted,
    Input(call): Input<Call>,
) -> Result<Response> {
    execute_target(Target::saved(request, call).await?, wanted).await
}

/// Sends the `draft` as if it stood in this project or folder. It takes an editor.
///
/// In history its `requestId` is the scope's id. Events are as for a saved request.
#[utoipa::path(
    post,
    path = "/scopes/{id}/execute",
    request_body = Call,
    responses(
        (status = 201, body = Execution),
        (status = 200, body = String, content_type = "text/event-stream"),
    ),
)]
async fn execute_unsaved(
    scope: Granted<Scope, Execute>,
    wanted: EventsWanted,
    Input(call): Input<Call>,
) -> Result<Response> {
    execute_target(Target::unsaved(scope, call).await?, wanted).await
}

async fn execute_target(target: Target<Execute>, wanted: EventsWanted) -> Result<Response> {
    if let EventsWanted::Yes { .. } = wanted {
        let following = follow::start(target).await?;
        return Ok(execution_events(following));
    }
    let execution = execute::execute(target).await?;
    Ok(Created(Json(execution)).into_response())
}

#[utoipa::path(
    get,
    path = "/requests/{id}/executions",
    params(HistoryQuery),
    responses((status = 200, body = Page<Execution>)),
)]
async fn list_request_executions(
    request: Granted<Thing<Request>, View>,
    Query(query): Query<HistoryQuery>,
) -> Result<Json<Page<Listed>>> {
    let page = history::list(request, query).await?;
    Ok(Json(page))
}

#[utoipa::path(
    get,
    path = "/projects/{id}/executions",
    params(HistoryQuery),
    responses((status = 200, body = Page<Execution>)),
)]
async fn list_project_executions(
    project: Granted<Thing<Project>, View>,
    Query(query): Query<HistoryQuery>,
) -> Result<Json<Page<Listed>>> {
    let page = history::list(project, query).await?;
    Ok(Json(page))
}

#[utoipa::path(get, path = "/executions/{id}", responses((status = 200, body = Execution)))]
async fn get_execution(execution: Granted<Recorded, View>) -> Result<Json<Execution>> {
    let execution = history::read(execution).await?;
    Ok(Json(execution))
}

#[utoipa::path(delete, path = "/executions/{id}", responses((status = 204)))]
async fn delete_execution(execution: Granted<Recorded, Edit>) -> Result<NoContent> {
    history::delete(execution).await?;
    Ok(NoContent)
}

/// The redacted body of the response, as a download.
#[utoipa::path(
    get,
    path = "/executions/{id}/body",
    responses((status = 200, body = Binary, content_type = "application/octet-stream")),
)]
async fn download_body(execution: Granted<Recorded, View>) -> Result<Response> {
    let file = download::body(execution).await?;
    Ok(reply::download(
        &file.name,
        "application/octet-stream",
        file.content,
    ))
}
