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
    extract::{Input, SESSION_COOKIE, check_same_origin},
    reply::{Created, NoContent},
};
use crate::{
    model::{Account, Caller, Result},
    service::{
        App,
        sign_in::{self, SESSION_LIFETIME, SignIn},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(open_session)).routes(routes!(close_session)).routes(routes!(get_me))
}

fn set_cookie(app: &App, headers: &HeaderMap, value: &str, seconds: i64) -> [(header::HeaderName, String); 1] {
    let from_https = headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let cookie = Cookie::build((SESSION_COOKIE, value))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(from_https || app.public_url.as_ref().is_some_and(|url| url.scheme() == "https"))
        .max_age(cookie::time::Duration::seconds(seconds));
    [(header::SET_COOKIE, cookie.to_string())]
}

/// Signs in, and sets the session cookie.
#[utoipa::path(post, path = "/sessions", security(()), request_body = SignIn, responses((status = 201, body = Account)))]
async fn open_session(
    State(app): State<App>,
    headers: HeaderMap,
    Input(input): Input<SignIn>,
) -> Result<impl IntoResponse> {
    check_same_origin(&headers, &app)?;
    let (account, session) = sign_in::sign_in(&app, input).await?;
    Ok(Created((set_cookie(&app, &headers, &session, SESSION_LIFETIME.num_seconds()), Json(account))))
}

#[utoipa::path(delete, path = "/sessions/current", responses((status = 204)))]
async fn close_session(State(app): State<App>, headers: HeaderMap, caller: Caller) -> Result<impl IntoResponse> {
    sign_in::sign_out(&app, &caller).await?;
    Ok((set_cookie(&app, &headers, "", 0), NoContent))
}

#[utoipa::path(get, path = "/me", responses((status = 200, body = Account)))]
async fn get_me(caller: Caller) -> Json<Account> {
    Json(caller.account)
}
