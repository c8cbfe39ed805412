//! Routes for connections to secret stores.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::Input,
    reply::{Created, NoContent},
};
use crate::{
    model::{List, Result, SecretStore, StoreTest, Thing, Workspace},
    service::{
        App,
        access::{Administrator, Granted, Own},
        editing::secret_stores::{self, SecretStoreFields},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_secret_stores, create_secret_store))
        .routes(routes!(replace_secret_store, delete_secret_store))
        .routes(routes!(test_secret_store))
        .routes(routes!(list_loans))
}

#[utoipa::path(
    get,
    path = "/workspaces/{id}/secret-stores",
    responses((status = 200, body = List<SecretStore>))
)]
async fn list_secret_stores(
    workspace: Granted<Thing<Workspace>, Own>,
) -> Result<Json<List<SecretStore>>> {
    let stores = secret_stores::list(workspace).await?;
    Ok(Json(stores))
}

/// The connections of all workspaces that sign in with the server's own identity, for the
/// administrator.
#[utoipa::path(get, path = "/loans", responses((status = 200, body = List<SecretStore>)))]
async fn list_loans(
    State(app): State<App>,
    administrator: Administrator,
) -> Result<Json<List<SecretStore>>> {
    let loans = secret_stores::list_loans(&app, &administrator).await?;
    Ok(Json(loans))
}

/// With `auth` as `kubernetes` or `chain` it is a loan, which takes the administrator.
#[utoipa::path(
    post,
    path = "/workspaces/{id}/secret-stores",
    request_body = SecretStoreFields,
    responses((status = 201, body = SecretStore))
)]
async fn create_secret_store(
    workspace: Granted<Thing<Workspace>, Own>,
    Input(fields): Input<SecretStoreFields>,
) -> Result<Created<Json<SecretStore>>> {
    let store = secret_stores::create(workspace, fields).await?;
    Ok(Created(Json(store)))
}

/// Replaces a connection whole, credential included, so that an old credential never goes to a new
/// address. Only the administrator replaces a loan.
#[utoipa::path(
    put,
    path = "/secret-stores/{id}",
    request_body = SecretStoreFields,
    responses((status = 200, body = SecretStore))
)]
async fn replace_secret_store(
    store: Granted<SecretStore, Own>,
    Input(fields): Input<SecretStoreFields>,
) -> Result<Json<SecretStore>> {
    let replacement = secret_stores::replace(store, fields).await?;
    Ok(Json(replacement))
}

#[utoipa::path(delete, path = "/secret-stores/{id}", responses((status = 204)))]
async fn delete_secret_store(store: Granted<SecretStore, Own>) -> Result<NoContent> {
    secret_stores::delete(store).await?;
    Ok(NoContent)
}

/// Asks the store whether it takes the credential. No secret is read.
#[utoipa::path(post, path = "/secret-stores/{id}/test", responses((status = 200, body = StoreTest)))]
async fn test_secret_store(store: Granted<SecretStore, Own>) -> Json<StoreTest> {
    Json(secret_stores::test(store).await)
}
