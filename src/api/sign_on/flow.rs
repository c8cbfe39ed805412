//! The two routes that a browser passes on its way to the provider and back.

use axum::{
    extract::State,
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use cookie::{Cookie, SameSite};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::return_path::ReturnPath;
use crate::{
    api::{
        PREFIX, Routes,
        extract::{Query, ServerUrl, cookies},
        sessions::session_cookie,
    },
    engine::{PendingSignOn, Secret},
    model::Result,
    service::{
        App,
        identity::sign_on::{ProviderAnswer, Refusal, SignOn},
    },
};

/// Its `state` follows, so that each tab can have a sign-on of its own under way.
const PENDING_COOKIE: &str = "hushpost_sign_on_";
/// More would make a browser's headers longer than a proxy takes.
const MOST_PENDING: usize = 4;

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(start_sign_on))
        .routes(routes!(finish_sign_on))
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default, rename_all = "camelCase")]
#[into_params(parameter_in = Query)]
struct Start {
    /// The path of the page to end on. Anything else gives the start page.
    return_to: String,
}

/// Sends a browser to the sign-on provider.
#[utoipa::path(get, path = "/oidc/start", security(()), params(Start), responses((status = 303)))]
async fn start_sign_on(
    State(app): State<App>,
    ServerUrl(server_url): ServerUrl,
    headers: HeaderMap,
    Query(start): Query<Start>,
) -> Result<Response> {
    let sign_on = SignOn::of(&app)?;
    let page = ReturnPath::new(&start.return_to);

    let redirect_uri = redirect_uri(&server_url);
    let begun = match sign_on.begin(redirect_uri, page.as_str().into()).await {
        Ok(begun) => begun,
        Err(refusal) => return Ok(refuse(page, &refusal, Vec::new())),
    };

    let is_secure = is_https(&server_url);
    let mut changes = vec![pending_cookie(&begun.state, begun.sealed, is_secure)];
    // A browser sends its oldest cookie first.
    let earlier = pending_states(&headers);
    for state in earlier.iter().rev().skip(MOST_PENDING - 1) {
        changes.push(pending_removal(state, is_secure));
    }
    Ok(redirect(begun.provider_page.as_str(), changes))
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
struct Callback {
    state: String,
    #[param(value_type = Option<String>)]
    code: Option<Secret>,
    error: String,
}

/// Where the provider sends the browser back to. It sets the session cookie and goes on to the page
/// that was asked for. After a failure, that page's URL has a `signOnError`.
#[utoipa::path(
    get,
    path = "/oidc/callback",
    security(()),
    params(Callback),
    responses((status = 303)),
)]
async fn finish_sign_on(
    State(app): State<App>,
    ServerUrl(server_url): ServerUrl,
    headers: HeaderMap,
    Query(callback): Query<Callback>,
) -> Result<Response> {
    let sign_on = SignOn::of(&app)?;
    let sealed = kept_for(&callback.state, &headers).unwrap_or_default();
    let pending = match sign_on.resume(&callback.state, &sealed).await {
        Ok(pending) => pending,
        Err(refusal) => return Ok(refuse(ReturnPath::new("/"), &refusal, Vec::new())),
    };

    let answer = match callback.code {
        Some(code) if callback.error.is_empty() => ProviderAnswer::Code(code),
        _ => ProviderAnswer::Error(callback.error),
    };
    let page = ReturnPath::new(&pending.return_to);
    let is_secure = is_https(&server_url);
    let removal = pending_removal(&callback.state, is_secure);

    match sign_on.finish(&pending, answer).await {
        Ok(session) => {
            let session = session_cookie(&session.cookie, is_secure);
            Ok(redirect(page.as_str(), vec![session, removal]))
        }
        Err(refusal) => Ok(refuse(page, &refusal, vec![removal])),
    }
}

/// Where the provider sends a browser back to.
pub(super) fn redirect_uri(server_url: &str) -> String {
    format!("{server_url}{PREFIX}/oidc/callback")
}

fn is_https(server_url: &str) -> bool {
    server_url.starts_with("https:")
}

fn pending_states(headers: &HeaderMap) -> Vec<String> {
    let state_of = |cookie: Cookie| cookie.name().strip_prefix(PENDING_COOKIE).map(String::from);
    cookies(headers).filter_map(state_of).collect()
}

fn kept_for(state: &str, headers: &HeaderMap) -> Option<String> {
    let name = format!("{PENDING_COOKIE}{state}");
    let cookie = cookies(headers).find(|cookie| cookie.name() == name)?;
    Some(cookie.value().into())
}

/// It is `Lax`, because the browser comes back from another site.
fn pending_cookie(state: &str, sealed: String, is_secure: bool) -> Cookie<'static> {
    let lifetime = cookie::time::Duration::seconds(PendingSignOn::LIFETIME.num_seconds());
    Cookie::build((format!("{PENDING_COOKIE}{state}"), sealed))
        .path(format!("{PREFIX}/oidc"))
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(is_secure)
        .max_age(lifetime)
        .build()
}

fn pending_removal(state: &str, is_secure: bool) -> Cookie<'static> {
    let mut cookie = pending_cookie(state, String::new(), is_secure);
    cookie.make_removal();
    cookie
}

fn refuse(page: ReturnPath, refusal: &Refusal, cookies: Vec<Cookie>) -> Response {
    redirect(page.with_error(refusal.code()).as_str(), cookies)
}

fn redirect(location: &str, cookies: Vec<Cookie>) -> Response {
    let to_header = |cookie: &Cookie| (header::SET_COOKIE, cookie.to_string());
    let headers = AppendHeaders(cookies.iter().map(to_header));
    (headers, Redirect::to(location)).into_response()
}
