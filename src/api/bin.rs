//! Routes for the bin.

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Routes, extract::Query, reply::NoContent, scopes::replies::ScopeReply};
use crate::{
    model::{BinEntry, BinEntryView, Caller, Page, Paging, Result, Thing, VariableView, Workspace},
    service::{
        App,
        access::{Edit, Granted, Own, View},
        editing::bin::{self, Restored},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_bin))
        .routes(routes!(list_deleted_workspaces))
        .routes(routes!(restore_from_bin))
        .routes(routes!(purge_from_bin))
}

/// What was deleted in a workspace, newest first.
#[utoipa::path(
    get,
    path = "/workspaces/{id}/bin",
    params(Paging),
    responses((status = 200, body = Page<BinEntryView>))
)]
async fn list_bin(
    workspace: Granted<Thing<Workspace>, View>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<BinEntryView>>> {
    Ok(Json(bin::of_workspace(workspace, paging).await?))
}

/// The deleted workspaces that the caller owns, newest first.
#[utoipa::path(
    get,
    path = "/bin",
    params(Paging),
    responses((status = 200, body = Page<BinEntryView>))
)]
async fn list_deleted_workspaces(
    State(app): State<App>,
    caller: Caller,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<BinEntryView>>> {
    Ok(Json(bin::of_workspaces(&app, &caller, paging).await?))
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum RestoredThing {
    Scope(ScopeReply),
    Variable(Box<VariableView>),
}

/// Brings a thing back, with all that went with it, under the same ids.
///
/// It takes an owner for a workspace, an external secret, or a secret that an owner deleted. 409
/// names a parent that is in the bin, or a name that is now taken.
#[utoipa::path(post, path = "/bin/{id}/restore", responses((status = 200, body = RestoredThing)))]
async fn restore_from_bin(entry: Granted<BinEntry, Edit>) -> Result<Json<RestoredThing>> {
    let thing = match bin::restore(entry).await? {
        Restored::Scope(scope) => RestoredThing::Scope(scope.into()),
        Restored::Variable(variable) => RestoredThing::Variable(Box::new(variable.into())),
    };
    Ok(Json(thing))
}

/// Removes a thing for good, with whatever in the bin could only return into it.
#[utoipa::path(delete, path = "/bin/{id}", responses((status = 204)))]
async fn purge_from_bin(entry: Granted<BinEntry, Own>) -> Result<NoContent> {
    bin::purge(entry).await?;
    Ok(NoContent)
}
