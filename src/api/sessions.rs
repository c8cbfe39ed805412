//! Routes for signing in and out of a browser session.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, header},
    response::IntoResponse,
};
use cookie::{Cookie, SameSite};
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Input, Outer, SESSION_COOKIE, check_same_origin},
    reply::{Created, NoContent},
};
use crate::{
    model::{Caller, Credential, CredentialKind, List, Me, Result},
    service::{
        App,
        identity::sign_in::{self, SESSION_LIFETIME, SignIn},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(open_session, list_sessions))
        .routes(routes!(close_session))
        .routes(routes!(end_session))
}

fn set_cookie(
    app: &App,
    headers: &HeaderMap,
    value: &str,
    seconds: i64,
) -> [(header::HeaderName, String); 1] {
    let from_https = headers
        .get(header::ORIGIN)
        .is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let cookie = Cookie::build((SESSION_COOKIE, value))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(
            from_https
                || app
                    .public_url
                    .as_ref()
                    .is_some_and(|url| url.scheme() == "https"),
        )
        .max_age(cookie::time::Duration::seconds(seconds));
    [(header::SET_COOKIE, cookie.to_string())]
}

/// Signs in, and sets the session cookie.
#[utoipa::path(post, path = "/sessions", security(()), request_body = SignIn, responses((status = 201, body = Me)))]
async fn open_session(
    State(app): State<App>,
    headers: HeaderMap,
    Input(input): Input<SignIn>,
) -> Result<impl IntoResponse> {
    check_same_origin(&headers, &app)?;
    let (account, session) = sign_in::sign_in(&app, input).await?;
    Ok(Created((
        set_cookie(&app, &headers, &session, SESSION_LIFETIME.num_seconds()),
        Json(account),
    )))
}

#[utoipa::path(delete, path = "/sessions/current", responses((status = 204)))]
async fn close_session(
    State(app): State<App>,
    headers: HeaderMap,
    caller: Caller,
) -> Result<impl IntoResponse> {
    sign_in::end_session(&app, &caller, None).await?;
    Ok((set_cookie(&app, &headers, "", 0), NoContent))
}

/// The caller's own.
#[utoipa::path(get, path = "/sessions", responses((status = 200, body = List<Credential>)))]
async fn list_sessions(State(app): State<App>, caller: Caller) -> Result<Json<List<Credential>>> {
    sign_in::own_credentials(&app, &caller, CredentialKind::Session)
        .await
        .map(Json)
}

#[utoipa::path(delete, path = "/sessions/{id}", responses((status = 204)))]
async fn end_session(
    State(app): State<App>,
    caller: Caller,
    Outer(id): Outer,
) -> Result<NoContent> {
    sign_in::end_session(&app, &caller, Some(id))
        .await
        .map(Into::into)
}
