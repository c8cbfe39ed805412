//! The shapes of successful replies.

use axum::{
    Json,
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::scopes::replies::ScopeReply;
use crate::model::{Scope, VariableView, percent};

/// 201 with the thing.
pub(super) struct Created<T>(pub T);

impl<T: IntoResponse> IntoResponse for Created<T> {
    fn into_response(self) -> Response {
        (StatusCode::CREATED, self.0).into_response()
    }
}

/// 202: it will be acted on in a moment.
pub(super) struct Accepted;

impl IntoResponse for Accepted {
    fn into_response(self) -> Response {
        StatusCode::ACCEPTED.into_response()
    }
}

pub(super) struct NoContent;

impl From<()> for NoContent {
    fn from((): ()) -> Self {
        Self
    }
}

impl IntoResponse for NoContent {
    fn into_response(self) -> Response {
        StatusCode::NO_CONTENT.into_response()
    }
}

pub(super) fn with_revision(revision: i64, thing: impl Serialize) -> Response {
    let headers = [(header::ETAG, format!("\"{revision}\""))];
    (headers, Json(thing)).into_response()
}

impl IntoResponse for Scope {
    fn into_response(self) -> Response {
        with_revision(self.meta.revision, ScopeReply::from(self))
    }
}

impl IntoResponse for VariableView {
    fn into_response(self) -> Response {
        with_revision(self.revision, self)
    }
}

/// A file that a browser saves and never renders.
pub(super) fn download(name: &str, media: &'static str, bytes: Vec<u8>) -> Response {
    let is_plain = |character: char| matches!(character, ' '..='~') && !"\"\\%".contains(character);
    let plain_name = name.replace(|character| !is_plain(character), "_");
    let mut disposition = format!("attachment; filename=\"{plain_name}\"");
    if plain_name != name {
        disposition += &format!("; filename*=UTF-8''{}", percent::encode(name));
    }

    let headers = [
        (header::CONTENT_TYPE, media),
        (header::CONTENT_DISPOSITION, &disposition),
    ];
    (headers, bytes).into_response()
}

/// Unless a handler said otherwise, nothing is cached, sniffed, framed or run.
pub(super) fn harden(headers: &mut HeaderMap) {
    let mut set_default = |name, value| {
        let default = HeaderValue::from_static(value);
        headers.entry::<HeaderName>(name).or_insert(default);
    };

    set_default(header::CACHE_CONTROL, "no-store");
    set_default(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set_default(header::REFERRER_POLICY, "same-origin");
    set_default(
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; frame-ancestors 'none'",
    );
}
