//! Routes for runs.

use axum::Json;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Object, Query},
    reply::Created,
};
use crate::{
    model::{Execution, Page, Paging, Project, Result, Run, Thing},
    service::{
        access::{Execute, Granted, View},
        sending::execute::Call,
        sending::history::Listed,
        sending::runs::{self, Patience, RunFields},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_runs, start_run))
        .routes(routes!(get_run))
        .routes(routes!(cancel_run))
        .routes(routes!(list_run_executions))
}

#[derive(serde::Deserialize, ToSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct NewRun {
    #[serde(flatten)]
    call: Call,
    #[serde(flatten)]
    run: RunFields,
}

/// Starts a run, and answers at once.
#[utoipa::path(post, path = "/projects/{id}/runs", request_body = NewRun, responses((status = 201, body = Run)))]
async fn start_run(
    project: Granted<Thing<Project>, Execute>,
    Object(input): Object,
) -> Result<Created<Json<Run>>> {
    runs::start(project, input).await.map(Json).map(Created)
}

#[utoipa::path(get, path = "/projects/{id}/runs", params(Paging), responses((status = 200, body = Page<Run>)))]
async fn list_runs(
    project: Granted<Thing<Project>, View>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Run>>> {
    runs::list(project, paging).await.map(Json)
}

#[utoipa::path(get, path = "/runs/{id}", params(Patience), responses((status = 200, body = Run)))]
async fn get_run(run: Granted<Run, View>, Query(patience): Query<Patience>) -> Result<Json<Run>> {
    runs::read(run, patience).await.map(Json)
}

#[utoipa::path(post, path = "/runs/{id}/cancel", responses((status = 200, body = Run)))]
async fn cancel_run(run: Granted<Run, Execute>) -> Result<Json<Run>> {
    runs::cancel(run).await.map(Json)
}

/// Oldest first. To follow a run, pass the last id seen as `cursor`.
#[utoipa::path(get, path = "/runs/{id}/executions", params(Paging), responses((status = 200, body = Page<Execution>)))]
async fn list_run_executions(
    run: Granted<Run, View>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Listed>>> {
    runs::executions(run, paging).await.map(Json)
}
