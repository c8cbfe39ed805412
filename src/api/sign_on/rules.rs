//! Routes that say who gets an account by single sign-on, and which roles.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::flow::redirect_uri;
use crate::{
    api::{
        Routes,
        extract::{Inner, Input, Object, Outer, ServerUrl},
        reply::{Created, NoContent},
    },
    model::{GroupMapping, List, Result, SignOnLists, Thing, Workspace},
    service::{
        App,
        access::{Administrator, Granted, Own},
        identity::sign_on::{
            accounts,
            mappings::{self, GroupRole, NewGroupMapping},
            settings::{self, SignOnSettings},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_sign_on_lists, set_sign_on_lists))
        .routes(routes!(unlink_user))
        .routes(routes!(list_group_mappings, create_group_mapping))
        .routes(routes!(change_group_mapping, delete_group_mapping))
}

#[utoipa::path(get, path = "/sign-on", responses((status = 200, body = SignOnSettings)))]
async fn get_sign_on_lists(
    State(app): State<App>,
    administrator: Administrator,
    ServerUrl(server_url): ServerUrl,
) -> Result<Json<SignOnSettings>> {
    let settings = settings::get(&app, &administrator, redirect_uri(&server_url)).await?;
    Ok(Json(settings))
}

/// Lists the domains and groups whose people get an account when they first sign on.
#[utoipa::path(
    put,
    path = "/sign-on",
    request_body = SignOnLists,
    responses((status = 200, body = SignOnSettings)),
)]
async fn set_sign_on_lists(
    State(app): State<App>,
    administrator: Administrator,
    ServerUrl(server_url): ServerUrl,
    Object(lists): Object,
) -> Result<Json<SignOnSettings>> {
    let redirect_uri = redirect_uri(&server_url);
    let settings = settings::set_lists(&app, &administrator, redirect_uri, lists).await?;
    Ok(Json(settings))
}

/// Forgets who the user is at the provider, so that their verified email can join them again.
#[utoipa::path(delete, path = "/users/{id}/subject", responses((status = 204)))]
async fn unlink_user(
    State(app): State<App>,
    administrator: Administrator,
    Outer(id): Outer,
) -> Result<NoContent> {
    accounts::unlink(&app, &administrator, id).await?;
    Ok(NoContent)
}

#[utoipa::path(
    get,
    path = "/workspaces/{id}/group-mappings",
    responses((status = 200, body = List<GroupMapping>)),
)]
async fn list_group_mappings(
    workspace: Granted<Thing<Workspace>, Own>,
) -> Result<Json<List<GroupMapping>>> {
    let mappings = mappings::list(workspace).await?;
    Ok(Json(mappings))
}

/// The group's people get the role when they next sign on.
#[utoipa::path(
    post,
    path = "/workspaces/{id}/group-mappings",
    request_body = NewGroupMapping,
    responses((status = 201, body = GroupMapping)),
)]
async fn create_group_mapping(
    workspace: Granted<Thing<Workspace>, Own>,
    Input(input): Input<NewGroupMapping>,
) -> Result<Created<Json<GroupMapping>>> {
    let mapping = mappings::create(workspace, input).await?;
    Ok(Created(Json(mapping)))
}

/// A lower role applies at once, and a higher one at each person's next sign-on.
#[utoipa::path(
    put,
    path = "/workspaces/{id}/group-mappings/{mappingId}",
    request_body = GroupRole,
    responses((status = 200, body = GroupMapping)),
)]
async fn change_group_mapping(
    workspace: Granted<Thing<Workspace>, Own>,
    Inner(id): Inner,
    Input(input): Input<GroupRole>,
) -> Result<Json<GroupMapping>> {
    let mapping = mappings::change(workspace, id, input).await?;
    Ok(Json(mapping))
}

/// The memberships that depend on it end at once.
#[utoipa::path(
    delete,
    path = "/workspaces/{id}/group-mappings/{mappingId}",
    responses((status = 204)),
)]
async fn delete_group_mapping(
    workspace: Granted<Thing<Workspace>, Own>,
    Inner(id): Inner,
) -> Result<NoContent> {
    mappings::delete(workspace, id).await?;
    Ok(NoContent)
}
