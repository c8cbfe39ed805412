//! Routes for a workspace's members, service tokens and audit log.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Inner, Input, Outer, Query},
    reply::{Created, NoContent},
};
use crate::{
    model::{AuditEntry, Caller, Credential, List, Member, Page, Paging, Result, Thing, Workspace},
    service::{
        App,
        access::{Granted, Own, View},
        audit,
        identity::members::{self, Membership},
        identity::tokens::{self, IssuedToken, NewToken},
    },
};

type Owned = Granted<Thing<Workspace>, Own>;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_members))
        .routes(routes!(put_member, remove_member))
        .routes(routes!(list_service_tokens, create_service_token))
        .routes(routes!(revoke_token))
        .routes(routes!(list_workspace_audit))
}

#[utoipa::path(get, path = "/workspaces/{id}/members", responses((status = 200, body = List<Member>)))]
async fn list_members(workspace: Granted<Thing<Workspace>, View>) -> Result<Json<List<Member>>> {
    members::list(workspace).await.map(Json)
}

#[utoipa::path(put, path = "/workspaces/{id}/members/{userId}", request_body = Membership, responses((status = 200, body = Member)))]
async fn put_member(
    workspace: Owned,
    Inner(user): Inner,
    Input(membership): Input<Membership>,
) -> Result<Json<Member>> {
    members::put(workspace, user, membership).await.map(Json)
}

#[utoipa::path(delete, path = "/workspaces/{id}/members/{userId}", responses((status = 204)))]
async fn remove_member(workspace: Owned, Inner(user): Inner) -> Result<NoContent> {
    members::remove(workspace, user).await.map(Into::into)
}

#[utoipa::path(get, path = "/workspaces/{id}/tokens", responses((status = 200, body = List<Credential>)))]
async fn list_service_tokens(workspace: Owned) -> Result<Json<List<Credential>>> {
    tokens::list_for_services(workspace).await.map(Json)
}

/// Makes a service account for CI or an agent, and shows its token once.
#[utoipa::path(post, path = "/workspaces/{id}/tokens", request_body = NewToken, responses((status = 201, body = IssuedToken)))]
async fn create_service_token(
    workspace: Owned,
    Input(input): Input<NewToken>,
) -> Result<Created<Json<IssuedToken>>> {
    tokens::create_for_service(workspace, input)
        .await
        .map(Json)
        .map(Created)
}

/// Revokes a service's or a personal token, at once.
#[utoipa::path(delete, path = "/tokens/{id}", responses((status = 204)))]
async fn revoke_token(
    State(app): State<App>,
    caller: Caller,
    Outer(id): Outer,
) -> Result<NoContent> {
    tokens::revoke(&app, &caller, id).await.map(Into::into)
}

#[utoipa::path(get, path = "/workspaces/{id}/audit", params(Paging), responses((status = 200, body = Page<AuditEntry>)))]
async fn list_workspace_audit(
    workspace: Owned,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<AuditEntry>>> {
    audit::of_workspace(workspace, paging).await.map(Json)
}
