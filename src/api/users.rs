//! Routes for people: the administrator's, and each person's own.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Base, Input, Outer, Query},
    reply::{Created, NoContent},
};
use crate::{
    model::{Account, AuditEntry, Caller, Credential, List, Me, Page, Paging, Result},
    service::{
        App,
        access::{Administrator, Person},
        audit,
        identity::tokens::{self, IssuedToken, NewToken},
        identity::users::{self, Invited, NewPassword, NewUser},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_users, create_user))
        .routes(routes!(delete_user))
        .routes(routes!(invite_user))
        .routes(routes!(list_server_audit))
        .routes(routes!(get_me))
        .routes(routes!(set_password))
        .routes(routes!(list_personal_tokens, create_personal_token))
}

/// For the administrator, and for owners, who choose members from it.
#[utoipa::path(get, path = "/users", responses((status = 200, body = List<Account>)))]
async fn list_users(State(app): State<App>, caller: Person) -> Result<Json<List<Account>>> {
    users::list(&app, &caller).await.map(Json)
}

#[utoipa::path(post, path = "/users", request_body = NewUser, responses((status = 201, body = Invited)))]
async fn create_user(
    State(app): State<App>,
    caller: Administrator,
    Base(base): Base,
    Input(input): Input<NewUser>,
) -> Result<Created<Json<Invited>>> {
    users::create(&app, &caller, &base, input)
        .await
        .map(Json)
        .map(Created)
}

#[utoipa::path(delete, path = "/users/{id}", responses((status = 204)))]
async fn delete_user(
    State(app): State<App>,
    caller: Administrator,
    Outer(id): Outer,
) -> Result<NoContent> {
    users::delete(&app, &caller, id).await.map(Into::into)
}

/// A new one-time link, for a lost invitation or a forgotten password.
#[utoipa::path(post, path = "/users/{id}/invite", responses((status = 201, body = Invited)))]
async fn invite_user(
    State(app): State<App>,
    caller: Administrator,
    Base(base): Base,
    Outer(id): Outer,
) -> Result<Created<Json<Invited>>> {
    users::invite_again(&app, &caller, &base, id)
        .await
        .map(Json)
        .map(Created)
}

/// The audit log of every workspace and of the server itself, for the administrator.
#[utoipa::path(get, path = "/audit", params(Paging), responses((status = 200, body = Page<AuditEntry>)))]
async fn list_server_audit(
    State(app): State<App>,
    caller: Administrator,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<AuditEntry>>> {
    audit::of_server(&app, &caller, paging).await.map(Json)
}

#[utoipa::path(get, path = "/me", responses((status = 200, body = Me)))]
async fn get_me(State(app): State<App>, caller: Caller) -> Result<Json<Me>> {
    users::me(&app, caller.account.id).await.map(Json)
}

#[utoipa::path(put, path = "/me/password", request_body = NewPassword, responses((status = 204)))]
async fn set_password(
    State(app): State<App>,
    caller: Caller,
    Input(input): Input<NewPassword>,
) -> Result<NoContent> {
    users::set_password(&app, &caller, input)
        .await
        .map(Into::into)
}

#[utoipa::path(get, path = "/me/tokens", responses((status = 200, body = List<Credential>)))]
async fn list_personal_tokens(
    State(app): State<App>,
    caller: Caller,
) -> Result<Json<List<Credential>>> {
    tokens::list_personal(&app, &caller).await.map(Json)
}

#[utoipa::path(post, path = "/me/tokens", request_body = NewToken, responses((status = 201, body = IssuedToken)))]
async fn create_personal_token(
    State(app): State<App>,
    caller: Person,
    Input(input): Input<NewToken>,
) -> Result<Created<Json<IssuedToken>>> {
    tokens::create_personal(&app, &caller, input)
        .await
        .map(Json)
        .map(Created)
}
