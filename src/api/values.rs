//! Routes for flat values.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::{Routes, extract::Query};
use crate::{
    engine::{Values, Winners},
    model::{Caller, Project, Result, Thing},
    service::{
        App,
        access::{Granted, View},
        sending::values::{self, ValuesQuery},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_library_values))
        .routes(routes!(preview_library_values))
        .routes(routes!(get_project_values))
        .routes(routes!(preview_project_values))
}

/// The values of some libraries. One that cannot be resolved makes the call 422.
#[utoipa::path(
    get,
    path = "/variablevalues",
    params(ValuesQuery),
    responses((status = 200, body = Values))
)]
async fn get_library_values(
    State(app): State<App>,
    caller: Caller,
    Query(query): Query<ValuesQuery>,
) -> Result<Json<Values>> {
    let winners = values::of_libraries(&app, &caller, query).await?;
    Ok(Json(winners.into_values()?))
}

#[utoipa::path(
    get,
    path = "/variablevalues/preview",
    params(ValuesQuery),
    responses((status = 200, body = Winners))
)]
async fn preview_library_values(
    State(app): State<App>,
    caller: Caller,
    Query(query): Query<ValuesQuery>,
) -> Result<Json<Winners>> {
    let winners = values::of_libraries(&app, &caller, query).await?;
    Ok(Json(winners))
}

/// Levels 4 to 7 of a project. A value that cannot be resolved makes the call 422.
#[utoipa::path(
    get,
    path = "/projects/{id}/values",
    params(ValuesQuery),
    responses((status = 200, body = Values))
)]
async fn get_project_values(
    project: Granted<Thing<Project>, View>,
    Query(query): Query<ValuesQuery>,
) -> Result<Json<Values>> {
    let winners = values::of_project(project, query).await?;
    Ok(Json(winners.into_values()?))
}

#[utoipa::path(
    get,
    path = "/projects/{id}/values/preview",
    params(ValuesQuery),
    responses((status = 200, body = Winners))
)]
async fn preview_project_values(
    project: Granted<Thing<Project>, View>,
    Query(query): Query<ValuesQuery>,
) -> Result<Json<Winners>> {
    let winners = values::of_project(project, query).await?;
    Ok(Json(winners))
}
