//! Reads the caller, the thing and the input from a call. axum's own rejections quote the input, so none is used.

use std::time::Duration;

use axum::{
    body::Body,
    extract::{FromRequest, FromRequestParts, RawPathParams, Request},
    http::{HeaderMap, header, request::Parts},
};
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use zeroize::Zeroizing;

use crate::{
    model::{Caller, Error, Result, Uuid, json, limits},
    service::{
        App, Expected,
        access::{Administrator, Granted, Guarded, Permission, Person},
        identity::sign_in,
    },
};

pub(super) const SESSION_COOKIE: &str = "hushpost_session";

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

impl FromRequestParts<App> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        if let Some(authorization) = text(&parts.headers, "authorization") {
            let bearer = authorization
                .split_once(' ')
                .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
            if let Some((_, token)) = bearer {
                return sign_in::by_token(app, token).await;
            }
        }
        let cookies = parts
            .headers
            .get_all(header::COOKIE)
            .iter()
            .filter_map(|value| value.to_str().ok());
        let session = cookies
            .flat_map(cookie::Cookie::split_parse)
            .flatten()
            .find(|it| it.name() == SESSION_COOKIE);
        let caller =
            sign_in::by_session(app, session.ok_or(Error::Unauthenticated)?.value()).await?;
        if !parts.method.is_safe() {
            check_same_origin(&parts.headers, app)?;
        }
        Ok(caller)
    }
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

/// `SameSite` still lets another port or subdomain send the cookie, so a browser's write must come from our own page.
pub(super) fn check_same_origin(headers: &HeaderMap, app: &App) -> Result<()> {
    let ours = |origin: &str| {
        let public = app
            .public_url
            .as_ref()
            .is_some_and(|url| url.origin().ascii_serialization() == origin);
        public
            || origin
                .split_once("://")
                .is_some_and(|(_, host)| Some(host) == text(headers, "host"))
    };
    let same = match (text(headers, "sec-fetch-site"), text(headers, "origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, origin) => origin.is_none_or(ours),
    };
    if same {
        Ok(())
    } else {
        Err(Error::Forbidden(
            "A write from another origin is refused.".into(),
        ))
    }
}

/// The first or the second id in the path. Text that is not an id names nothing.
async fn path_id(parts: &mut Parts, first: bool, noun: &'static str) -> Result<Uuid> {
    let params = RawPathParams::from_request_parts(parts, &()).await.ok();
    let value = params
        .as_ref()
        .and_then(|params| params.iter().nth(usize::from(!first)));
    value
        .and_then(|(_, value)| value.parse().ok())
        .ok_or(Error::NotFound(noun))
}

impl<T: Guarded, P: Permission> FromRequestParts<App> for Granted<T, P> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        Self::load(app, &caller, path_id(parts, true, T::NOUN).await?).await
    }
}

/// The first id in a path, for a thing that is in no workspace.
pub(super) struct Outer(pub Uuid);

impl FromRequestParts<App> for Outer {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        path_id(parts, true, "item").await.map(Self)
    }
}

/// The URL that people reach the server at: what the operator said, or else what this caller used.
pub(super) struct Base(pub String);

impl FromRequestParts<App> for Base {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let scheme = text(&parts.headers, "x-forwarded-proto")
            .filter(|scheme| *scheme == "https")
            .unwrap_or("http");
        let used = || {
            format!(
                "{scheme}://{}",
                text(&parts.headers, "host").unwrap_or("localhost")
            )
        };
        Ok(Self(app.public_url.as_ref().map_or_else(used, |url| {
            url.origin().ascii_serialization()
        })))
    }
}

/// The second id in a path.
pub(super) struct Inner(pub Uuid);

impl FromRequestParts<App> for Inner {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        path_id(parts, false, "item").await.map(Self)
    }
}

impl FromRequestParts<App> for Expected {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let Some(value) = parts
            .headers
            .get(header::IF_MATCH)
            .filter(|value| *value != "*")
        else {
            return Ok(Self(None));
        };
        // A proxy that compresses replies makes their tags weak.
        let revision = |tag: &str| {
            tag.trim()
                .trim_start_matches("W/")
                .trim_matches('"')
                .parse()
                .ok()
        };
        Ok(Self(Some(
            value
                .to_str()
                .unwrap_or_default()
                .split(',')
                .filter_map(revision)
                .collect(),
        )))
    }
}

/// The query string. A key may repeat.
pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let query = parts.uri.query().unwrap_or_default();
        json::from_deserializer(serde_html_form::Deserializer::from_bytes(query.as_bytes()))
            .map(Self)
    }
}

/// A JSON body, as a type.
pub(super) struct Input<T>(pub T);

/// A JSON body that a service reads over a thing's fields.
pub(super) struct Object(pub json::Object);

impl FromRequest<App> for Object {
    type Rejection = Error;

    async fn from_request(request: Request, _: &App) -> Result<Self> {
        json::object(&read(request.into_body(), limits::API_BODY).await?).map(Self)
    }
}

impl<T: DeserializeOwned> FromRequest<App> for Input<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        json::typed(Object::from_request(request, app).await?.0).map(Self)
    }
}

pub(super) async fn read(body: Body, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
    let announced = axum::body::HttpBody::size_hint(&body).lower() as usize;
    let mut stream = body.into_data_stream();
    let mut bytes = Zeroizing::new(Vec::with_capacity(announced.min(1 << 20)));
    while announced.max(bytes.len()) <= limit {
        match stream.next().await {
            Some(Ok(chunk)) => bytes.extend_from_slice(&chunk),
            Some(Err(_)) => {
                return Err(Error::Invalid(
                    "The body ended before its announced length.".into(),
                ));
            }
            None => return Ok(bytes),
        }
    }
    // Many clients read no reply until they have sent everything, and would see only a reset connection.
    let discard = async move { while let Some(Ok(_)) = stream.next().await {} };
    tokio::spawn(tokio::time::timeout(Duration::from_secs(5), discard));
    Err(Error::TooLarge(limit))
}
