//! What a call's headers say, apart from who is calling.

use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
};
use cookie::Cookie;

use crate::{
    model::{Error, Result},
    service::{App, Expected},
};

pub fn header_text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// In the order in which they were sent.
pub fn cookies(headers: &HeaderMap) -> impl Iterator<Item = Cookie<'_>> {
    let values = headers.get_all(header::COOKIE).iter();
    let lines = values.filter_map(|value| value.to_str().ok());
    lines.flat_map(|line| Cookie::split_parse(line).flatten())
}

/// Where people reach the server: what the operator said, or else what this caller used.
pub struct ServerUrl(pub String);

impl FromRequestParts<App> for ServerUrl {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        if let Some(public_url) = &app.public_url {
            return Ok(Self(public_url.origin().ascii_serialization()));
        }

        let scheme = match header_text(&parts.headers, "x-forwarded-proto") {
            Some("https") => "https",
            _ => "http",
        };
        let host = header_text(&parts.headers, "host").unwrap_or("localhost");
        Ok(Self(format!("{scheme}://{host}")))
    }
}

/// Whether the caller asks for server-sent events in place of JSON.
pub enum EventsWanted {
    No,
    /// A client that reconnects says which event it had last.
    Yes {
        last_id: Option<i64>,
    },
}

impl FromRequestParts<App> for EventsWanted {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let accepted = header_text(&parts.headers, "accept").unwrap_or_default();
        let accepted = accepted.to_ascii_lowercase();
        // A client that takes both gets the reply that ends.
        if !accepted.contains("text/event-stream") || accepted.contains("application/json") {
            return Ok(Self::No);
        }

        let last_id = header_text(&parts.headers, "last-event-id").map(str::parse);
        let last_id = last_id
            .transpose()
            .map_err(|_| Error::Invalid("`Last-Event-ID` must be the id of an entry.".into()))?;
        Ok(Self::Yes { last_id })
    }
}

impl FromRequestParts<App> for Expected {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let Some(value) = parts.headers.get(header::IF_MATCH) else {
            return Ok(Self::Any);
        };
        if value == "*" {
            return Ok(Self::Any);
        }

        let tags = value.to_str().unwrap_or_default().split(',');
        Ok(Self::OneOf(tags.filter_map(revision_of).collect()))
    }
}

/// A weak tag counts too, because a proxy that compresses replies makes their tags weak.
fn revision_of(tag: &str) -> Option<i64> {
    let quoted = tag.trim().trim_start_matches("W/");
    quoted.trim_matches('"').parse().ok()
}
