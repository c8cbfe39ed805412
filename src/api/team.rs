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
        identity::{
            members::{self, Membership},
            tokens::{self, IssuedToken, NewToken},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_members))
        .routes(routes!(put_member, remove_member))
        .routes(routes!(list_service_tokens, create_service_token))
        .routes(routes!(revoke_token))
        .routes(routes!(list_workspace_audit))
}

#[utoipa::path(
    get,
    path = "/workspaces/{id}/members",
    responses((status = 200, body = List<Member>)),
)]
async fn list_members(workspace: Granted<Thing<Workspace>, View>) -> Result<Json<List<Member>>> {
    let members = members::list(workspace).await?;
    Ok(Json(members))
}

#[utoipa::path(
    put,
    path = "/workspaces/{id}/members/{userId}",
    request_body = Membership,
    responses((status = 200, body = Member)),
)]
async fn put_member(
    workspace: Granted<Thing<Workspace>, Own>,
    Inner(user_id): Inner,
    Input(membership): Input<Membership>,
) -> Result<Json<Member>> {
    let member = members::put(workspace, user_id, membership).await?;
    Ok(Json(member))
}

/// An owner removes a member, and anyone may remove themselves.
#[utoipa::path(delete, path = "/workspaces/{id}/members/{userId}", responses((status = 204)))]
async fn remove_member(
    workspace: Granted<Thing<Workspace>, View>,
    Inner(user_id): Inner,
) -> Result<NoContent> {
    members::remove(workspace, user_id).await?;
    Ok(NoContent)
}

#[utoipa::path(
    get,
    path = "/workspaces/{id}/tokens",
    responses((status = 200, body = List<Credential>)),
)]
async fn list_service_tokens(
    workspace: Granted<Thing<Workspace>, Own>,
) -> Result<Json<List<Credential>>> {
    let tokens = tokens::list_for_services(workspace).await?;
    Ok(Json(tokens))
}

/// Makes a service account for CI or an agent, and shows its token once.
#[utoipa::path(
    post,
    path = "/workspaces/{id}/tokens",
    request_body = NewToken,
    responses((status = 201, body = IssuedToken)),
)]
async fn create_service_token(
    workspace: Granted<Thing<Workspace>, Own>,
    Input(input): Input<NewToken>,
) -> Result<Created<Json<IssuedToken>>> {
    let issued = tokens::create_for_service(workspace, input).await?;
    Ok(Created(Json(issued)))
}

/// Revokes a service's or a personal token at once, and the tokens that were made with it.
#[utoipa::path(delete, path = "/tokens/{id}", responses((status = 204)))]
async fn revoke_token(
    State(app): State<App>,
    caller: Caller,
    Outer(id): Outer,
) -> Result<NoContent> {
    tokens::revoke(&app, &caller, id).await?;
    Ok(NoContent)
}

#[utoipa::path(
    get,
    path = "/workspaces/{id}/audit",
    params(Paging),
    responses((status = 200, body = Page<AuditEntry>)),
)]
async fn list_workspace_audit(
    workspace: Granted<Thing<Workspace>, Own>,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<AuditEntry>>> {
    let page = audit::of_workspace(workspace, paging).await?;
    Ok(Json(page))
}
