//! Routes for load balancers and for Prometheus.

use axum::{Json, Router, extract::State, http::header, response::IntoResponse, routing::get};
use serde::Serialize;

use crate::{
    model::{Error, Result},
    service::{
        App,
        access::Administrator,
        operating::{health, metrics},
    },
};

pub(super) fn routes() -> Router<App> {
    Router::new()
        .route("/healthz", get(check_health))
        .route("/metrics", get(metrics_for_administrator))
}

/// For an address that only the operator's own machines reach.
pub(super) fn routes_without_credential() -> Router<App> {
    Router::new()
        .route("/healthz", get(check_health))
        .route("/metrics", get(metrics_for_anyone))
        .fallback(async || Error::NotFound("route"))
}

#[derive(Serialize)]
struct Health {
    status: &'static str,
}

async fn check_health(State(app): State<App>) -> Result<Json<Health>> {
    health::check(&app).await?;
    Ok(Json(Health { status: "ok" }))
}

async fn metrics_for_administrator(app: State<App>, _: Administrator) -> impl IntoResponse {
    metrics_for_anyone(app).await
}

async fn metrics_for_anyone(State(app): State<App>) -> impl IntoResponse {
    let headers = [(header::CONTENT_TYPE, metrics::MEDIA_TYPE)];
    (headers, metrics::text(&app))
}
