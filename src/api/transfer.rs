//! Routes for import and export.

use axum::{Json, body::Body, http::HeaderValue, response::Response};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{self, Input, Query},
    openapi::Binary,
    reply::{self, Created},
};
use crate::{
    engine::Redacted,
    model::{Gateway, Portable, Project, Request, Result, Scope, Thing, Workspace, limits},
    service::{
        access::{Edit, Granted, View},
        sending::{call::Call, target::Target},
        transfer::{
            export::{self, ExportOptions},
            import::{self, Destination, Imported, Parsed},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(import_file))
        .routes(routes!(parse_curl))
        .routes(routes!(export_project))
        .routes(routes!(get_curl, preview_curl))
        .routes(routes!(unsaved_curl))
        .routes(routes!(portable_request))
        .routes(routes!(portable_unsaved))
        .routes(routes!(portable_gateway))
}

/// The body is a file's bytes, which tell its format. It is all or nothing.
#[utoipa::path(
    post,
    path = "/workspaces/{id}/import",
    params(Destination),
    request_body(content = Binary, content_type = "application/octet-stream"),
    responses((status = 201, body = Imported))
)]
async fn import_file(
    workspace: Granted<Thing<Workspace>, Edit>,
    Query(destination): Query<Destination>,
    body: Body,
) -> Result<Created<Json<Imported>>> {
    let file = extract::read_file(body, import::size_limit).await?;
    let imported = import::import(workspace, destination, file).await?;
    Ok(Created(Json(imported)))
}

/// Reads a cURL command as a request's fields, and stores nothing.
#[utoipa::path(
    post,
    path = "/workspaces/{id}/parse-curl",
    request_body(content = String, content_type = "text/plain"),
    responses((status = 200, body = Parsed))
)]
async fn parse_curl(
    workspace: Granted<Thing<Workspace>, View>,
    body: Body,
) -> Result<Json<Parsed>> {
    let command = extract::read(body, limits::API_BODY).await?;
    let parsed = import::parse_curl(workspace, &command)?;
    Ok(Json(parsed))
}

/// A file with no secret value in it. An unchanged project gives the same bytes.
#[utoipa::path(
    get,
    path = "/projects/{id}/export",
    params(ExportOptions),
    responses((
        status = 200,
        body = Object,
        headers(("Hushpost-Warning" = String, description = "What the file lacks, percent-encoded. It may be repeated."))
    ))
)]
async fn export_project(
    project: Granted<Thing<Project>, View>,
    Query(options): Query<ExportOptions>,
) -> Result<Response> {
    let file = export::project(project, options).await?;
    let content = file.text.into();
    let mut response = reply::download(&file.name, "application/json", content);
    for warning in &file.warnings {
        response
            .headers_mut()
            .append("hushpost-warning", warning_header(warning));
    }
    Ok(response)
}

fn warning_header(warning: &str) -> HeaderValue {
    // A browser joins repeated headers with commas.
    const ENCODED: &AsciiSet = &CONTROLS.add(b'%').add(b',');

    let encoded = utf8_percent_encode(warning, ENCODED).to_string();
    HeaderValue::try_from(encoded).expect("percent-encoded text is printable ASCII")
}

/// A cURL command, with placeholders for secrets.
#[utoipa::path(get, path = "/requests/{id}/curl", responses((status = 200, body = String)))]
async fn get_curl(request: Granted<Thing<Request>, View>) -> Result<String> {
    export::curl(Target::saved(request, Call::default()).await?).await
}

/// The same for a draft, overrides or other environments.
#[utoipa::path(
    post,
    path = "/requests/{id}/curl",
    request_body = Call,
    responses((status = 200, body = String))
)]
async fn preview_curl(
    request: Granted<Thing<Request>, View>,
    Input(call): Input<Call>,
) -> Result<String> {
    export::curl(Target::saved(request, call).await?).await
}

/// The same for an unsaved request in this project or folder, which is the `draft`.
#[utoipa::path(
    post,
    path = "/scopes/{id}/curl",
    request_body = Call,
    responses((status = 200, body = String))
)]
async fn unsaved_curl(scope: Granted<Scope, View>, Input(call): Input<Call>) -> Result<String> {
    export::curl(Target::unsaved(scope, call).await?).await
}

/// The request in parts, for code that another tool is to run. Secrets stand as placeholders.
#[utoipa::path(
    post,
    path = "/requests/{id}/portable",
    request_body = Call,
    responses((status = 200, body = Portable))
)]
async fn portable_request(
    request: Granted<Thing<Request>, View>,
    Input(call): Input<Call>,
) -> Result<Json<Redacted<Portable>>> {
    let portable = export::portable(Target::saved(request, call).await?).await?;
    Ok(Json(portable))
}

/// The same for an unsaved request in this project or folder, which is the `draft`.
#[utoipa::path(
    post,
    path = "/scopes/{id}/portable",
    request_body = Call,
    responses((status = 200, body = Portable))
)]
async fn portable_unsaved(
    scope: Granted<Scope, View>,
    Input(call): Input<Call>,
) -> Result<Json<Redacted<Portable>>> {
    let portable = export::portable(Target::unsaved(scope, call).await?).await?;
    Ok(Json(portable))
}

/// The same for a GET of the gateway's own `url`, which tells where it leads.
#[utoipa::path(get, path = "/gateways/{id}/portable", responses((status = 200, body = Portable)))]
async fn portable_gateway(
    gateway: Granted<Thing<Gateway>, View>,
) -> Result<Json<Redacted<Portable>>> {
    let portable = export::portable(Target::of_gateway(gateway)).await?;
    Ok(Json(portable))
}
