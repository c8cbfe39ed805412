//! Routes for runs.

use axum::Json;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Input, Query},
    reply::Created,
};
use crate::{
    model::{Execution, Page, Paging, Project, Result, Run, Thing},
    service::{
        access::{Execute, Granted, View},
        sending::{
            history::Listed,
            runs::{self, CancelQuery, NewRun, RunQuery},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_runs, start_run))
        .routes(routes!(get_run))
        .routes(routes!(cancel_run))
        .routes(routes!(list_run_executions))
}

/// Starts a run, and answers at once.
#[utoipa::path(
    post,
    path = "/projects/{id}/runs",
    request_body = NewRun,
    responses((status = 201, body = Run)),
)]
async fn start_run(
    project: Granted<Thing<Project>, Execute>,
    Input(body): Input<NewRun>,
) -> Result<Created<Json<Run>>> {
    let run = runs::start(project, body).await?;
    Ok(Created(Json(run)))
}

#[utoipa::path(
    get,
    path = "/projects/{id}/runs",
    params(Paging),
    responses((status = 200, body = Page<Run>)),
)]
async fn list_runs(
    project: Granted<Thing<Project>, View>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Run>>> {
    let page = runs::list(project, paging).await?;
    Ok(Json(page))
}

#[utoipa::path(get, path = "/runs/{id}", params(RunQuery), responses((status = 200, body = Run)))]
async fn get_run(run: Granted<Run, View>, Query(query): Query<RunQuery>) -> Result<Json<Run>> {
    let run = runs::read(run, query).await?;
    Ok(Json(run))
}

#[utoipa::path(post, path = "/runs/{id}/cancel", params(CancelQuery), responses((status = 200, body = Run)))]
async fn cancel_run(
    run: Granted<Run, Execute>,
    Query(query): Query<CancelQuery>,
) -> Result<Json<Run>> {
    let run = runs::cancel(run, query).await?;
    Ok(Json(run))
}

/// Oldest first. To follow a run, pass the last id seen as `cursor`.
#[utoipa::path(
    get,
    path = "/runs/{id}/executions",
    params(Paging),
    responses((status = 200, body = Page<Execution>)),
)]
async fn list_run_executions(
    run: Granted<Run, View>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<Listed>>> {
    let page = runs::executions(run, paging).await?;
    Ok(Json(page))
}
