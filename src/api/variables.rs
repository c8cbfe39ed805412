//! Routes for variables.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::Object,
    reply::{Created, NoContent},
};
use crate::{
    engine::{self, Revealed},
    model::{Caller, List, ReleaseView, Result, Scope, Variable, VariableView},
    service::{
        Expected,
        access::{Edit, Granted, Own, View},
        editing::{
            bin, releases,
            variables::{self, VariableFields},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_variables, create_variable))
        .routes(routes!(get_variable, update_variable, delete_variable))
        .routes(routes!(reveal_variable))
        .routes(routes!(list_variable_releases))
        .routes(routes!(list_generated_values))
}

#[utoipa::path(
    get,
    path = "/scopes/{id}/variables",
    responses((status = 200, body = List<VariableView>))
)]
async fn list_variables(scope: Granted<Scope, View>) -> Result<Json<List<VariableView>>> {
    let variables = variables::list(scope).await?;
    Ok(Json(variables.convert()))
}

#[utoipa::path(
    post,
    path = "/scopes/{id}/variables",
    request_body = VariableFields,
    responses((status = 201, body = VariableView))
)]
async fn create_variable(
    scope: Granted<Scope, Edit>,
    Object(input): Object,
) -> Result<Created<VariableView>> {
    let variable = variables::create(scope, input).await?;
    Ok(Created(variable.into()))
}

#[utoipa::path(get, path = "/variables/{id}", responses((status = 200, body = VariableView)))]
async fn get_variable(variable: Granted<Variable, View>) -> VariableView {
    variable.thing.into()
}

#[utoipa::path(
    patch,
    path = "/variables/{id}",
    params(Expected),
    request_body = VariableFields,
    responses((status = 200, body = VariableView))
)]
async fn update_variable(
    variable: Granted<Variable, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<VariableView> {
    let updated = variables::update(variable, expected, patch).await?;
    Ok(updated.into())
}

#[utoipa::path(delete, path = "/variables/{id}", params(Expected), responses((status = 204)))]
async fn delete_variable(
    variable: Granted<Variable, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_variable(variable, expected).await?;
    Ok(NoContent)
}

/// Reads a secret back.
#[utoipa::path(post, path = "/variables/{id}/reveal", responses((status = 200, body = Revealed)))]
async fn reveal_variable(variable: Granted<Variable, Own>) -> Result<Json<Revealed>> {
    let revealed = variables::reveal(variable).await?;
    Ok(Json(revealed))
}

/// The releases that hold this variable, in any project, newest first.
///
/// Making the variable secret changes them: they lose its frozen text and follow the live value.
/// Deleting a secret breaks them, because they only refer to it.
#[utoipa::path(
    get,
    path = "/variables/{id}/releases",
    responses((status = 200, body = List<ReleaseView>))
)]
async fn list_variable_releases(
    variable: Granted<Variable, View>,
) -> Result<Json<List<ReleaseView>>> {
    let releases = releases::holding(variable).await?;
    Ok(Json(releases.convert()))
}

#[derive(Serialize, ToSchema)]
struct GeneratedValue {
    name: String,
}

/// The names such as `$uuid` that draw a value.
#[utoipa::path(
    get,
    path = "/generated-values",
    responses((status = 200, body = List<GeneratedValue>))
)]
async fn list_generated_values(_: Caller) -> Json<List<GeneratedValue>> {
    let values = engine::generated_names().map(|name| GeneratedValue { name });
    Json(values.collect())
}
