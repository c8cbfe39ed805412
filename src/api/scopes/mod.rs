//! Routes for the things that hold variables, a file per kind. Each `Shown` gives the schema of that kind's replies.

mod environments;
mod folders;
mod libraries;
mod projects;
mod requests;
mod workspaces;

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Input, Object},
    reply::{Created, NoContent},
};
use crate::{
    model::{Kind, List, Meta, Result, Scope, Thing, Usage},
    service::{
        Expected,
        access::{Edit, Granted, View},
        editing::duplicate::{Duplication, duplicate},
        editing::scopes,
    },
};

pub(super) fn routes() -> Routes {
    let kinds = [
        workspaces::routes(),
        projects::routes(),
        environments::routes(),
        folders::routes(),
        requests::routes(),
        libraries::routes(),
    ];
    kinds
        .into_iter()
        .fold(Routes::new(), Routes::merge)
        .routes(routes!(get_scope))
        .routes(routes!(get_scope_usage))
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Scope)]
#[expect(dead_code, reason = "only its schema is used")]
enum AnyScope {
    Workspace(Box<workspaces::Shown>),
    Project(Box<projects::Shown>),
    Environment(Box<environments::Shown>),
    Folder(Box<folders::Shown>),
    Library(Box<libraries::Shown>),
    Request(Box<requests::Shown>),
}

/// A thing of any kind.
#[utoipa::path(get, path = "/scopes/{id}", responses((status = 200, body = AnyScope)))]
async fn get_scope(scope: Granted<Scope, View>) -> Scope {
    scopes::read(scope)
}

/// What would go with a scope if it were deleted.
#[utoipa::path(get, path = "/scopes/{id}/usage", responses((status = 200, body = Usage)))]
async fn get_scope_usage(scope: Granted<Scope, View>) -> Result<Json<Usage>> {
    scopes::usage(scope).await.map(Json)
}
