//! Who is calling: the holder of a bearer token, or of a session's cookie.

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, request::Parts},
};
use cookie::Cookie;
use url::Position;

use super::headers::{cookies, header_text};
use crate::{
    model::{Caller, Error, Result},
    service::{
        App,
        access::{Administrator, Person},
        identity::credentials,
    },
};

pub const SESSION_COOKIE: &str = "hushpost_session";

impl FromRequestParts<App> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = authenticate(parts, app).await?;
        app.current_work().set_account(caller.account.id);
        Ok(caller)
    }
}

async fn authenticate(parts: &Parts, app: &App) -> Result<Caller> {
    if let Some(token) = bearer_token(&parts.headers) {
        return credentials::by_token(app, token).await;
    }

    let cookie = session_cookie(&parts.headers).ok_or(Error::Unauthenticated)?;
    let caller = credentials::by_session(app, cookie.value()).await?;
    if !parts.method.is_safe() {
        check_same_origin(&parts.headers, app)?;
    }
    Ok(caller)
}

impl FromRequestParts<App> for Person {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Caller::from_request_parts(parts, app).await?.try_into()
    }
}

impl FromRequestParts<App> for Administrator {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        Caller::from_request_parts(parts, app).await?.try_into()
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = header_text(headers, "authorization")?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

fn session_cookie(headers: &HeaderMap) -> Option<Cookie<'_>> {
    cookies(headers).find(|cookie| cookie.name() == SESSION_COOKIE)
}

/// A browser's write must come from our own page. `SameSite` does not see to that, since it still
/// lets another port or subdomain send the cookie.
pub fn check_same_origin(headers: &HeaderMap, app: &App) -> Result<()> {
    if !is_same_origin(headers, app) {
        let refusal = "A write from another origin is refused.";
        return Err(Error::Forbidden(refusal.into()));
    }
    Ok(())
}

fn is_same_origin(headers: &HeaderMap, app: &App) -> bool {
    if let Some(site) = header_text(headers, "sec-fetch-site") {
        return matches!(site, "same-origin" | "none");
    }

    // A client that sends neither header is no browser.
    let Some(origin) = header_text(headers, "origin") else {
        return true;
    };
    let Some((_scheme, host)) = origin.split_once("://") else {
        return false;
    };

    // Only the public URL says which scheme the server's own page has.
    if let Some(public_url) = &app.public_url
        && public_url[Position::BeforeHost..Position::AfterPort] == *host
    {
        return public_url.origin().ascii_serialization() == origin;
    }
    header_text(headers, "host") == Some(host)
}
