//! Routes for people: the administrator's, and each person's own.

use axum::{Json, extract::State};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Input, Outer, Query, ServerUrl},
    reply::{Created, NoContent},
};
use crate::{
    model::{AuditEntry, Caller, Credential, List, Me, Page, Paging, Result, User},
    service::{
        App,
        access::{Administrator, Person},
        audit,
        identity::{
            disabling,
            tokens::{self, IssuedToken, NewLogin, NewToken},
            users::{self, Invited, NewPassword, NewUser},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_users, create_user))
        .routes(routes!(delete_user))
        .routes(routes!(disable_user))
        .routes(routes!(enable_user))
        .routes(routes!(invite_user))
        .routes(routes!(list_server_audit))
        .routes(routes!(get_me))
        .routes(routes!(set_password))
        .routes(routes!(list_personal_tokens, create_personal_token))
        .routes(routes!(approve_login))
}

/// For the administrator, and for owners, who choose members from it.
#[utoipa::path(get, path = "/users", responses((status = 200, body = List<User>)))]
async fn list_users(State(app): State<App>, person: Person) -> Result<Json<List<User>>> {
    let users = users::list(&app, &person).await?;
    Ok(Json(users))
}

#[utoipa::path(
    post,
    path = "/users",
    request_body = NewUser,
    responses((status = 201, body = Invited)),
)]
async fn create_user(
    State(app): State<App>,
    administrator: Administrator,
    ServerUrl(server_url): ServerUrl,
    Input(input): Input<NewUser>,
) -> Result<Created<Json<Invited>>> {
    let invited = users::create(&app, &administrator, &server_url, input).await?;
    Ok(Created(Json(invited)))
}

#[utoipa::path(delete, path = "/users/{id}", responses((status = 204)))]
async fn delete_user(
    State(app): State<App>,
    administrator: Administrator,
    Outer(id): Outer,
) -> Result<NoContent> {
    users::delete(&app, &administrator, id).await?;
    Ok(NoContent)
}

/// Ends all the user's credentials, and keeps them from signing in.
#[utoipa::path(post, path = "/users/{id}/disable", responses((status = 204)))]
async fn disable_user(
    State(app): State<App>,
    administrator: Administrator,
    Outer(id): Outer,
) -> Result<NoContent> {
    disabling::disable(&app, &administrator, id).await?;
    Ok(NoContent)
}

/// Lets a disabled user sign in again.
#[utoipa::path(post, path = "/users/{id}/enable", responses((status = 204)))]
async fn enable_user(
    State(app): State<App>,
    administrator: Administrator,
    Outer(id): Outer,
) -> Result<NoContent> {
    disabling::enable(&app, &administrator, id).await?;
    Ok(NoContent)
}

/// A new one-time link, for a lost invitation or a forgotten password.
#[utoipa::path(post, path = "/users/{id}/invite", responses((status = 201, body = Invited)))]
async fn invite_user(
    State(app): State<App>,
    administrator: Administrator,
    ServerUrl(server_url): ServerUrl,
    Outer(id): Outer,
) -> Result<Created<Json<Invited>>> {
    let invited = users::invite_again(&app, &administrator, &server_url, id).await?;
    Ok(Created(Json(invited)))
}

/// The audit log of every workspace and of the server itself, for the administrator.
#[utoipa::path(
    get,
    path = "/audit",
    params(Paging),
    responses((status = 200, body = Page<AuditEntry>)),
)]
async fn list_server_audit(
    State(app): State<App>,
    administrator: Administrator,
    Query(paging): Query<Paging>,
) -> Result<Json<Page<AuditEntry>>> {
    let page = audit::of_server(&app, &administrator, paging).await?;
    Ok(Json(page))
}

#[utoipa::path(get, path = "/me", responses((status = 200, body = Me)))]
async fn get_me(State(app): State<App>, caller: Caller) -> Result<Json<Me>> {
    let me = users::me(&app, &caller).await?;
    Ok(Json(me))
}

#[utoipa::path(put, path = "/me/password", request_body = NewPassword, responses((status = 204)))]
async fn set_password(
    State(app): State<App>,
    caller: Caller,
    Input(input): Input<NewPassword>,
) -> Result<NoContent> {
    users::set_password(&app, &caller, input).await?;
    Ok(NoContent)
}

#[utoipa::path(get, path = "/me/tokens", responses((status = 200, body = List<Credential>)))]
async fn list_personal_tokens(
    State(app): State<App>,
    caller: Caller,
) -> Result<Json<List<Credential>>> {
    let tokens = tokens::list_personal(&app, &caller).await?;
    Ok(Json(tokens))
}

#[utoipa::path(
    post,
    path = "/me/tokens",
    request_body = NewToken,
    responses((status = 201, body = IssuedToken)),
)]
async fn create_personal_token(
    State(app): State<App>,
    person: Person,
    Input(input): Input<NewToken>,
) -> Result<Created<Json<IssuedToken>>> {
    let issued = tokens::create_personal(&app, &person, input).await?;
    Ok(Created(Json(issued)))
}

/// Approves a `hushpost login`: the token with this hash becomes a personal token for 30 days.
#[utoipa::path(
    post,
    path = "/me/logins",
    request_body = NewLogin,
    responses((status = 201, body = Credential)),
)]
async fn approve_login(
    State(app): State<App>,
    person: Person,
    Input(input): Input<NewLogin>,
) -> Result<Created<Json<Credential>>> {
    let token = tokens::approve_login(&app, &person, input).await?;
    Ok(Created(Json(token)))
}
