//! Routes for the versions of scopes and variables.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Query, Revision},
    scopes::replies::ScopeReply,
};
use crate::{
    model::{DateTime, NumberedPaging, Page, Result, Scope, Variable, VariableView},
    service::{
        Expected,
        access::{Edit, Granted, View},
        editing::versions,
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_scope_versions))
        .routes(routes!(restore_scope_version))
        .routes(routes!(list_variable_versions))
        .routes(routes!(restore_variable_version))
}

#[derive(Serialize, ToSchema)]
struct ScopeVersion {
    revision: i64,
    at: DateTime,
    /// `null` for what version 0.1.0 stored.
    #[schema(required)]
    actor: Option<String>,
    /// The thing as it then read.
    fields: ScopeReply,
}

impl From<Scope> for ScopeVersion {
    fn from(scope: Scope) -> Self {
        Self {
            revision: scope.meta.revision,
            at: scope.meta.updated_at,
            actor: scope.meta.updated_by.clone(),
            fields: scope.into(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct VariableVersion {
    revision: i64,
    at: DateTime,
    /// `null` for what version 0.1.0 stored.
    #[schema(required)]
    actor: Option<String>,
    /// The variable as it then read. A secret's value is not kept.
    fields: VariableView,
}

impl From<Variable> for VariableVersion {
    fn from(variable: Variable) -> Self {
        Self {
            revision: variable.revision,
            at: variable.updated_at,
            actor: variable.updated_by.clone(),
            fields: variable.into(),
        }
    }
}

/// Newest first, starting with the current one. A page of large versions ends early.
#[utoipa::path(
    get,
    path = "/scopes/{id}/versions",
    params(NumberedPaging),
    responses((status = 200, body = Page<ScopeVersion>))
)]
async fn list_scope_versions(
    scope: Granted<Scope, View>,
    Query(paging): Query<NumberedPaging>,
) -> Result<Json<Page<ScopeVersion>>> {
    let page = versions::of_scope(scope, paging).await?;
    Ok(Json(page.map(ScopeVersion::from)))
}

/// Saves the fields of a version as a new revision, with the checks of any edit.
#[utoipa::path(
    post,
    path = "/scopes/{id}/versions/{revision}/restore",
    params(Expected),
    responses((status = 200, body = ScopeReply))
)]
async fn restore_scope_version(
    scope: Granted<Scope, Edit>,
    Revision(revision): Revision,
    expected: Expected,
) -> Result<Scope> {
    versions::restore_scope(scope, revision, expected).await
}

/// Newest first, starting with the current one.
#[utoipa::path(
    get,
    path = "/variables/{id}/versions",
    params(NumberedPaging),
    responses((status = 200, body = Page<VariableVersion>))
)]
async fn list_variable_versions(
    variable: Granted<Variable, View>,
    Query(paging): Query<NumberedPaging>,
) -> Result<Json<Page<VariableVersion>>> {
    let page = versions::of_variable(variable, paging).await?;
    Ok(Json(page.map(VariableVersion::from)))
}

/// Saves the fields of a version as a new revision. A secret's value is left alone.
#[utoipa::path(
    post,
    path = "/variables/{id}/versions/{revision}/restore",
    params(Expected),
    responses((status = 200, body = VariableView))
)]
async fn restore_variable_version(
    variable: Granted<Variable, Edit>,
    Revision(revision): Revision,
    expected: Expected,
) -> Result<VariableView> {
    let restored = versions::restore_variable(variable, revision, expected).await?;
    Ok(restored.into())
}
