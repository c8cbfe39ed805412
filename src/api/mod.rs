//! The HTTP API. A handler reads the call, passes it to one service, and shapes the reply.

mod approvals;
mod bin;
mod changes;
mod connections;
mod connector;
mod consent;
pub mod echo;
mod events;
mod executions;
mod extract;
mod files;
mod gateway;
mod live;
mod observe;
mod openapi;
mod operating;
mod outputs;
mod problem;
mod releases;
mod reply;
mod runs;
mod scopes;
mod secret_stores;
mod sessions;
mod sign_on;
mod team;
mod transfer;
mod uploads;
mod users;
mod values;
mod variables;
mod versions;
mod web;

use axum::{
    Router,
    body::{Body, Bytes},
    extract::{Request, State},
    http::header,
    middleware,
    response::IntoResponse,
    routing::{any, get},
};
use tokio_util::sync::CancellationToken;
use utoipa_axum::router::OpenApiRouter;

use self::extract::{Query, ServerUrl};
pub use self::{connections::Listener, openapi::document, web::missing_client};
use crate::{
    mcp,
    model::{AssetFolder, Caller, Result, limits},
    service::App,
};
use serde::Deserialize;

const PREFIX: &str = "/api/v1";

type Routes = OpenApiRouter<App>;

fn routes() -> Routes {
    let parts = [
        scopes::routes(),
        variables::routes(),
        versions::routes(),
        bin::routes(),
        changes::routes(),
        executions::routes(),
        consent::routes(),
        live::routes(),
        approvals::routes(),
        connector::routes(),
        outputs::routes(),
        sessions::routes(),
        sign_on::routes(),
        values::routes(),
        releases::routes(),
        secret_stores::routes(),
        runs::routes(),
        uploads::routes(),
        team::routes(),
        transfer::routes(),
        files::routes(),
        users::routes(),
    ];
    let merged = parts.into_iter().fold(Routes::new(), Routes::merge);
    Routes::new().nest(PREFIX, merged)
}

fn all_routes(web_client: AssetFolder) -> Router<App> {
    Router::from(routes())
        .merge(operating::routes())
        .merge(gateway::routes())
        .route("/mcp", any(serve_mcp))
        .route("/api/v1/openapi.json", get(openapi_document))
        .method_not_allowed_fallback(problem::wrong_method)
        .fallback(move |method, uri, headers| web::serve(web_client, method, uri, headers))
}

fn observed(routes: Router<App>, app: App) -> Router {
    let observer = middleware::from_fn_with_state(app.clone(), observe::observe);
    routes.layer(observer).with_state(app)
}

async fn openapi_document() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], document())
}

#[derive(Deserialize)]
struct McpOptions {
    #[serde(default)]
    tools: mcp::ToolSet,
}

async fn serve_mcp(
    State(app): State<App>,
    caller: Caller,
    ServerUrl(server_url): ServerUrl,
    Query(options): Query<McpOptions>,
    request: Request,
) -> Result<impl IntoResponse> {
    let (parts, body) = request.into_parts();
    let bytes = extract::read_json(body, limits::API_BODY).await?;
    mcp::hear_cancellation(&app, &caller, &bytes).await?;
    let request = Request::from_parts(parts, Body::from(Bytes::from_owner(bytes)));

    let endpoint = mcp::endpoint(app, caller, options.tools, server_url);
    Ok(endpoint.handle(request).await)
}

/// Serves until `stop`, then finishes the calls in flight.
pub async fn serve(app: App, web_client: AssetFolder, listener: Listener, stop: CancellationToken) {
    let router = observed(all_routes(web_client), app);
    connections::serve(listener, router, stop).await;
}

/// Serves only `/metrics` and `/healthz`, to anyone.
pub async fn serve_metrics(app: App, listener: Listener, stop: CancellationToken) {
    let router = observed(operating::routes_without_credential(), app);
    connections::serve(listener, router, stop).await;
}
