//! The HTTP API. A handler reads the call, passes it to one service, and shapes the reply.

pub mod echo;
mod executions;
mod extract;
mod openapi;
mod outputs;
mod problem;
mod releases;
mod reply;
mod runs;
mod scopes;
mod secret_stores;
mod sessions;
mod team;
mod transfer;
mod uploads;
mod users;
mod values;
mod variables;
mod web;

use axum::{
    Json, Router,
    body::{Body, Bytes},
    extract::{Request, State},
    http::header,
    response::IntoResponse,
    routing::{any, get},
    serve::ListenerExt,
};
use serde::Serialize;
use tokio::net::TcpListener;
use utoipa_axum::router::OpenApiRouter;

pub use self::{openapi::document, web::missing_client};
use crate::{
    mcp,
    model::{AssetFolder, Caller, Error, Result, limits},
    service::App,
};

const PREFIX: &str = "/api/v1";

type Routes = OpenApiRouter<App>;

fn routes() -> Routes {
    let parts = [
        scopes::routes(),
        variables::routes(),
        executions::routes(),
        outputs::routes(),
        sessions::routes(),
        values::routes(),
        releases::routes(),
        secret_stores::routes(),
        runs::routes(),
        uploads::routes(),
        team::routes(),
        transfer::routes(),
        users::routes(),
    ];
    let merged = parts.into_iter().fold(Routes::new(), Routes::merge);
    Routes::new().nest(PREFIX, merged)
}

fn router(app: App, web_client: AssetFolder) -> Router {
    Router::from(routes())
        .route("/healthz", get(health))
        .route("/mcp", any(serve_mcp))
        .route("/api/v1/openapi.json", get(openapi_document))
        .route("/api/{*rest}", any(unknown_route))
        .method_not_allowed_fallback(problem::wrong_method)
        .fallback(move |method, uri| web::serve(web_client, method, uri))
        .layer(axum::middleware::map_response(reply::harden))
        .with_state(app)
}

#[derive(Serialize)]
struct Health {
    status: &'static str,
}

async fn health(State(app): State<App>) -> Result<Json<Health>> {
    app.health().await?;
    Ok(Json(Health { status: "ok" }))
}

async fn openapi_document() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], document())
}

/// A wrong path under `/api` gets a problem, and not the web client's page.
async fn unknown_route() -> Error {
    Error::NotFound("route")
}

async fn serve_mcp(
    State(app): State<App>,
    caller: Caller,
    request: Request,
) -> Result<impl IntoResponse> {
    let (parts, body) = request.into_parts();
    let bytes = extract::read(body, limits::API_BODY).await?;
    let request = Request::from_parts(parts, Body::from(Bytes::from_owner(bytes)));

    Ok(mcp::endpoint(app, caller).handle(request).await)
}

/// Serves until `stop`, then finishes the calls in flight.
pub async fn serve(
    app: App,
    web_client: AssetFolder,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<()> {
    let listener = listener.tap_io(|stream| {
        // Without this a small reply may wait, but it still arrives.
        let _ = stream.set_nodelay(true);
    });
    axum::serve(listener, router(app, web_client))
        .with_graceful_shutdown(stop)
        .await
}
