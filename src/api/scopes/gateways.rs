//! Routes that list and change gateways. `api/gateway` takes the calls that go through one.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::replies::GatewayReply;
use crate::{
    api::{
        Routes,
        extract::{Input, Object, Query, ServerUrl},
        reply::{Created, NoContent, with_revision},
    },
    model::{
        Error, Execution, Gateway, HistoryQuery, Kind, List, Page, Project, Result, Scope, Thing,
    },
    service::{
        Expected,
        access::{Edit, Granted, View},
        editing::{
            bin,
            duplicate::{Duplication, duplicate},
            scopes,
        },
        sending::history::{self, Listed},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_gateways, create_gateway))
        .routes(routes!(get_gateway, update_gateway, delete_gateway))
        .routes(routes!(duplicate_gateway))
        .routes(routes!(list_gateway_executions))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ServedGateway {
    #[serde(flatten)]
    gateway: GatewayReply,
    /// What to give to curl or an SDK in place of the API's own.
    base_url: String,
    #[serde(skip)]
    revision: i64,
}

impl ServedGateway {
    fn new(scope: Scope, ServerUrl(server): &ServerUrl) -> Result<Self> {
        let Thing { meta, fields } = scope
            .narrow::<Gateway>()
            .ok_or(Error::NotFound("gateway"))?;
        Ok(Self {
            gateway: GatewayReply::new(&meta, fields),
            base_url: format!("{server}/gateway/{}", meta.id),
            revision: meta.revision,
        })
    }
}

impl IntoResponse for ServedGateway {
    fn into_response(self) -> Response {
        with_revision(self.revision, self)
    }
}

#[utoipa::path(
    get,
    path = "/projects/{id}/gateways",
    responses((status = 200, body = List<ServedGateway>))
)]
async fn list_gateways(
    project: Granted<Thing<Project>, View>,
    server: ServerUrl,
) -> Result<Json<List<ServedGateway>>> {
    let gateways = scopes::list(project, Kind::Gateway).await?.items;
    let served = gateways
        .into_iter()
        .map(|gateway| ServedGateway::new(gateway, &server));
    Ok(Json(served.collect::<Result<_>>()?))
}

#[utoipa::path(
    post,
    path = "/projects/{id}/gateways",
    request_body = Gateway,
    responses((status = 201, body = ServedGateway))
)]
async fn create_gateway(
    project: Granted<Thing<Project>, Edit>,
    server: ServerUrl,
    Object(input): Object,
) -> Result<Created<ServedGateway>> {
    let gateway = scopes::create(project, Kind::Gateway, input).await?;
    Ok(Created(ServedGateway::new(gateway, &server)?))
}

#[utoipa::path(get, path = "/gateways/{id}", responses((status = 200, body = ServedGateway)))]
async fn get_gateway(
    gateway: Granted<Thing<Gateway>, View>,
    server: ServerUrl,
) -> Result<ServedGateway> {
    ServedGateway::new(gateway.thing.widen(), &server)
}

#[utoipa::path(
    patch,
    path = "/gateways/{id}",
    params(Expected),
    request_body = Gateway,
    responses((status = 200, body = ServedGateway))
)]
async fn update_gateway(
    gateway: Granted<Thing<Gateway>, Edit>,
    server: ServerUrl,
    expected: Expected,
    Object(patch): Object,
) -> Result<ServedGateway> {
    let updated = scopes::update(gateway, expected, patch).await?;
    ServedGateway::new(updated, &server)
}

#[utoipa::path(delete, path = "/gateways/{id}", params(Expected), responses((status = 204)))]
async fn delete_gateway(
    gateway: Granted<Thing<Gateway>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    bin::delete_scope(gateway, expected).await?;
    Ok(NoContent)
}

#[utoipa::path(
    post,
    path = "/gateways/{id}/duplicate",
    request_body = Duplication,
    responses((status = 201, body = ServedGateway))
)]
async fn duplicate_gateway(
    gateway: Granted<Thing<Gateway>, Edit>,
    server: ServerUrl,
    Input(input): Input<Duplication>,
) -> Result<Created<ServedGateway>> {
    let copy = duplicate(gateway, input).await?;
    Ok(Created(ServedGateway::new(copy, &server)?))
}

/// The calls that came through it, newest first. A page may be short and still have a next one.
#[utoipa::path(
    get,
    path = "/gateways/{id}/executions",
    params(HistoryQuery),
    responses((status = 200, body = Page<Execution>)),
)]
async fn list_gateway_executions(
    gateway: Granted<Thing<Gateway>, View>,
    Query(query): Query<HistoryQuery>,
) -> Result<Json<Page<Listed>>> {
    let page = history::list(gateway, query).await?;
    Ok(Json(page))
}
