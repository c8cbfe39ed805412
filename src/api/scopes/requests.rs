//! Routes for requests.

use super::*;
use crate::model::{Project, Request};

#[derive(Serialize, ToSchema)]
#[schema(as = Request)]
pub(super) struct Shown {
    #[serde(flatten)]
    meta: Meta,
    #[serde(flatten)]
    fields: Request,
}

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_requests, create_request))
        .routes(routes!(get_request, update_request, delete_request))
        .routes(routes!(duplicate_request))
}

#[utoipa::path(get, path = "/projects/{id}/requests", responses((status = 200, body = List<Shown>)))]
async fn list_requests(project: Granted<Thing<Project>, View>) -> Result<Json<List<Scope>>> {
    scopes::list(project, Kind::Request).await.map(Json)
}

#[utoipa::path(post, path = "/projects/{id}/requests", request_body = Request, responses((status = 201, body = Shown)))]
async fn create_request(
    project: Granted<Thing<Project>, Edit>,
    Object(input): Object,
) -> Result<Created<Scope>> {
    scopes::create(project, Kind::Request, input)
        .await
        .map(Created)
}

#[utoipa::path(get, path = "/requests/{id}", responses((status = 200, body = Shown)))]
async fn get_request(request: Granted<Thing<Request>, View>) -> Scope {
    scopes::read(request)
}

#[utoipa::path(patch, path = "/requests/{id}", request_body = Request, responses((status = 200, body = Shown)))]
async fn update_request(
    request: Granted<Thing<Request>, Edit>,
    expected: Expected,
    Object(patch): Object,
) -> Result<Scope> {
    scopes::update(request, expected, patch).await
}

#[utoipa::path(delete, path = "/requests/{id}", responses((status = 204)))]
async fn delete_request(
    request: Granted<Thing<Request>, Edit>,
    expected: Expected,
) -> Result<NoContent> {
    scopes::delete(request, expected).await.map(Into::into)
}

#[utoipa::path(post, path = "/requests/{id}/duplicate", request_body = Duplication, responses((status = 201, body = Shown)))]
async fn duplicate_request(
    request: Granted<Thing<Request>, Edit>,
    Input(input): Input<Duplication>,
) -> Result<Created<Scope>> {
    duplicate(request, input).await.map(Created)
}
