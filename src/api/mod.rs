//! The HTTP door. A handler extracts, makes one service call and converts.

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
    routing::get,
    serve::ListenerExt,
};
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
    Routes::new().nest(PREFIX, parts.into_iter().fold(Routes::new(), Routes::merge))
}

fn router(app: App, web_client: AssetFolder) -> Router {
    Router::from(routes())
        .route("/healthz", get(health))
        .route("/mcp", axum::routing::any(agents))
        .route(
            "/api/v1/openapi.json",
            get(async || ([(header::CONTENT_TYPE, "application/json")], document())),
        )
        .route(
            "/api/{*rest}",
            axum::routing::any(async || Error::NotFound("route")),
        )
        .method_not_allowed_fallback(problem::wrong_method)
        .fallback(move |method, uri| web::serve(web_client, method, uri))
        .layer(axum::middleware::map_response(reply::harden))
        .with_state(app)
}

async fn health(State(app): State<App>) -> Result<Json<serde_json::Value>> {
    app.health().await?;
    Ok(Json(serde_json::json!({"status": "ok"})))
}

async fn agents(
    State(app): State<App>,
    caller: Caller,
    request: Request,
) -> Result<impl IntoResponse> {
    let (parts, body) = request.into_parts();
    let body = Body::from(Bytes::from_owner(
        extract::read(body, limits::API_BODY).await?,
    ));
    Ok(mcp::endpoint(app, caller)
        .handle(Request::from_parts(parts, body))
        .await)
}

/// Serves until `stop`, then finishes the calls in flight.
pub async fn serve(
    app: App,
    web_client: AssetFolder,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<()> {
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, router(app, web_client))
        .with_graceful_shutdown(stop)
        .await
}
