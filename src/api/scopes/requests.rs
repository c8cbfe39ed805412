//! Routes for requests.

use axum::Json;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::replies::{RequestReply, ScopeReply};
use crate::{
    api::{
        Routes,
        extract::{Input, Object, Query},
        reply::{Created, NoContent},
    },
    model::{Fields, Kind, List, Project, Request, Result, Scope, Thing},
    service::{
        Expected,
        access::{Edit, Granted, View},
        editing::{
            bin, credentials,
            duplicate::{Duplication, duplicate},
            scopes,
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_requests, create_request))
        .routes(routes!(get_request, update_request, delete_request))
        .routes(routes!(duplicate_request))
        .routes(routes!(secure_credentials))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ListOptions {
    /// Leaves descriptions, schemas, examples and the text of a body empty. In a project that was
    /// made from a spec, they are most of the list.
    #[serde(default)]
    brief: bool,
}

#[utoipa::path(
    get,
    path = "/projects/{id}/requests",
    params(ListOptions),
    responses((status = 200, body = List<RequestReply>))
)]
async fn list_requests(
    project: Granted<Thing<Project>, View>,
    Query(options): Query<ListOptions>,
) -> Result<Json<List<ScopeReply>>> {
    let mut requests = scopes::list(project, Kind::Request).await?;
    if options.brief {
        for scope in &mut requests.items {
            if let Fields::Request(request) = &mut scope.fields {
                request.make_brief();
            }
        }
    }
    Ok(Json(requests.convert()))
}

#[utoipa::path(
    post,
    path = "/projects/{id}/requests",
    request_body = Request,
    responses((status = 201, body = RequestReply))
)]
async fn create_request(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    let request = scopes::create(project, Kind::Request, input).await?;
    Ok(Created(request))
}

#[utoipa::path(get, path = "/requests/{id}", responses((status = 200, body = RequestReply)))]
async fn get_request(request: Granted<Thing<Request>, View>) -> Scope {
    request.thing.widen()
}

#[utoipa::path(
    patch,
    path = "/requests/{id}",
    params(Expected),
    request_body = Request,
    responses((status = 200, body = RequestReply))
)]
async fn update_request(
    request: Granted<Thing<Request>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(request, expected, patch).await
}

#[utoipa::path(delete, path = "/requests/{id}", params(Expected), responses((status = 204)))]
async fn delete_request(
    request: Granted<Thing<Request>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_scope(request, expected).await?;
    Ok(NoContent)
}

#[utoipa::path(
    post,
    path = "/requests/{id}/duplicate",
    request_body = Duplication,
    responses((status = 201, body = RequestReply))
)]
async fn duplicate_request(
    request: Granted<Thing<Request>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    let copy = duplicate(request, input).await?;
    Ok(Created(copy))
}

/// Saves the body as `PATCH` does, and moves every plain credential in the request to a secret.
#[utoipa::path(
    post,
    path = "/requests/{id}/secure-credentials",
    params(Expected),
    request_body = Option<Request>,
    responses((status = 200, body = RequestReply))
)]
async fn secure_credentials(
    request: Granted<Thing<Request>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    credentials::secure(request, expected, patch).await
}
