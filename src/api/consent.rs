//! Routes for OAuth's authorization code grant.

use axum::Json;
use utoipa_axum::routes;

use super::{Routes, extract::Input, reply::NoContent};
use crate::{
    model::{Request, Result, Scope, Thing},
    service::{
        access::{Execute, Granted},
        sending::consent::{self, Asker, Consent, ConsentPage, ConsentStart},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start_authorization))
        .routes(routes!(finish_authorization))
        .routes(routes!(start_unsaved_authorization))
        .routes(routes!(finish_unsaved_authorization))
}

/// Begins OAuth's authorization code grant: gives the provider's page to open.
#[utoipa::path(
    post,
    path = "/requests/{id}/authorization-url",
    request_body = ConsentStart,
    responses((status = 200, body = ConsentPage)),
)]
async fn start_authorization(
    request: Granted<Thing<Request>, Execute>,
    Input(input): Input<ConsentStart>,
) -> Result<Json<ConsentPage>> {
    let page = consent::start(Asker::Saved(request.into()), input).await?;
    Ok(Json(page))
}

/// The same for an unsaved request in this project or folder, which is the call's `draft`.
#[utoipa::path(
    post,
    path = "/scopes/{id}/authorization-url",
    request_body = ConsentStart,
    responses((status = 200, body = ConsentPage)),
)]
async fn start_unsaved_authorization(
    scope: Granted<Scope, Execute>,
    Input(input): Input<ConsentStart>,
) -> Result<Json<ConsentPage>> {
    let page = consent::start(Asker::Unsaved(scope.into()), input).await?;
    Ok(Json(page))
}

/// Trades the provider's code for a token, which is cached and never shown.
#[utoipa::path(
    post,
    path = "/requests/{id}/authorization",
    request_body = Consent,
    responses((status = 204)),
)]
async fn finish_authorization(
    request: Granted<Thing<Request>, Execute>,
    Input(input): Input<Consent>,
) -> Result<NoContent> {
    consent::finish(Asker::Saved(request.into()), input).await?;
    Ok(NoContent)
}

/// The same for an unsaved request in this project or folder, which is the call's `draft`.
#[utoipa::path(
    post,
    path = "/scopes/{id}/authorization",
    request_body = Consent,
    responses((status = 204)),
)]
async fn finish_unsaved_authorization(
    scope: Granted<Scope, Execute>,
    Input(input): Input<Consent>,
) -> Result<NoContent> {
    consent::finish(Asker::Unsaved(scope.into()), input).await?;
    Ok(NoContent)
}
