//! Routes for the things that hold variables. Each kind has a file, because each of its operations
//! has a name and a schema of its own in the OpenAPI document. All call the same use cases.

mod environments;
mod folders;
mod gateways;
mod libraries;
mod projects;
pub(super) mod replies;
mod requests;
mod workspaces;

use axum::Json;
use utoipa_axum::routes;

use self::replies::ScopeReply;
use super::Routes;
use crate::{
    model::{Result, Scope, Usage},
    service::{
        access::{Granted, View},
        editing::usage,
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .merge(workspaces::routes())
        .merge(projects::routes())
        .merge(environments::routes())
        .merge(folders::routes())
        .merge(requests::routes())
        .merge(libraries::routes())
        .merge(gateways::routes())
        .routes(routes!(get_scope))
        .routes(routes!(get_scope_usage))
}

/// A thing of any kind.
#[utoipa::path(get, path = "/scopes/{id}", responses((status = 200, body = ScopeReply)))]
async fn get_scope(scope: Granted<Scope, View>) -> Scope {
    scope.thing
}

/// What would go with a scope if it were deleted.
#[utoipa::path(get, path = "/scopes/{id}/usage", responses((status = 200, body = Usage)))]
async fn get_scope_usage(scope: Granted<Scope, View>) -> Result<Json<Usage>> {
    let usage = usage::of_scope(scope).await?;
    Ok(Json(usage))
}
