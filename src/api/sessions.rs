//! Routes for signing in and out of a browser session.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, header},
    response::{IntoResponse, IntoResponseParts},
};
use cookie::{Cookie, SameSite};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{AnonymousInput, Outer, SESSION_COOKIE, check_same_origin},
    reply::{Created, NoContent},
};
use crate::{
    model::{Caller, Credential, CredentialKind, List, Me, Result},
    service::{
        App,
        identity::{
            credentials,
            sign_in::{self, SESSION_LIFETIME, SignIn, SignInOptions},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(open_session, list_sessions))
        .routes(routes!(get_sign_in_options))
        .routes(routes!(close_session))
        .routes(routes!(end_session))
}

pub(super) fn session_cookie(value: &str, is_secure: bool) -> Cookie<'static> {
    let lifetime = cookie::time::Duration::seconds(SESSION_LIFETIME.num_seconds());
    Cookie::build((SESSION_COOKIE, value.to_owned()))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(is_secure)
        .max_age(lifetime)
        .build()
}

fn set_cookie(cookie: &Cookie) -> impl IntoResponseParts + use<> {
    [(header::SET_COOKIE, cookie.to_string())]
}

/// A proxy may end TLS in front of the server, so the connection itself does not tell.
fn is_reached_by_https(app: &App, request_headers: &HeaderMap) -> bool {
    if let Some(public_url) = &app.public_url
        && public_url.scheme() == "https"
    {
        return true;
    }
    let origin = request_headers.get(header::ORIGIN);
    origin.is_some_and(|origin| origin.as_bytes().starts_with(b"https:"))
}

#[utoipa::path(
    get,
    path = "/sign-in-options",
    security(()),
    responses((status = 200, body = SignInOptions)),
)]
async fn get_sign_in_options(State(app): State<App>) -> Json<SignInOptions> {
    Json(sign_in::options(&app))
}

/// Signs in, and sets the session cookie.
#[utoipa::path(
    post,
    path = "/sessions",
    security(()),
    request_body = SignIn,
    responses((status = 201, body = Me)),
)]
async fn open_session(
    State(app): State<App>,
    headers: HeaderMap,
    AnonymousInput(input): AnonymousInput<SignIn>,
) -> Result<impl IntoResponse> {
    check_same_origin(&headers, &app)?;
    let session = sign_in::sign_in(&app, input).await?;

    let cookie = session_cookie(&session.cookie, is_reached_by_https(&app, &headers));
    Ok(Created((set_cookie(&cookie), Json(session.me))))
}

#[utoipa::path(delete, path = "/sessions/current", responses((status = 204)))]
async fn close_session(
    State(app): State<App>,
    headers: HeaderMap,
    caller: Caller,
) -> Result<impl IntoResponse> {
    sign_in::sign_out(&app, &caller).await?;

    let mut removal = session_cookie("", is_reached_by_https(&app, &headers));
    removal.make_removal();
    Ok((set_cookie(&removal), NoContent))
}

/// The caller's own.
#[utoipa::path(get, path = "/sessions", responses((status = 200, body = List<Credential>)))]
async fn list_sessions(State(app): State<App>, caller: Caller) -> Result<Json<List<Credential>>> {
    let sessions = credentials::list_own(&app, &caller, CredentialKind::Session).await?;
    Ok(Json(sessions))
}

#[utoipa::path(delete, path = "/sessions/{id}", responses((status = 204)))]
async fn end_session(
    State(app): State<App>,
    caller: Caller,
    Outer(id): Outer,
) -> Result<NoContent> {
    sign_in::end_session(&app, &caller, id).await?;
    Ok(NoContent)
}
