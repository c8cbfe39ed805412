//! The shapes of successful replies.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::scopes::replies::ScopeReply;
use crate::model::{Scope, VariableView};

/// 201 with the thing.
pub(super) struct Created<T>(pub T);

impl<T: IntoResponse> IntoResponse for Created<T> {
    fn into_response(self) -> Response {
        (StatusCode::CREATED, self.0).into_response()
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

fn with_revision(revision: i64, thing: impl Serialize) -> Response {
    ([(header::ETAG, format!("\"{revision}\""))], Json(thing)).into_response()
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

/// A file that a browser saves and never renders. `name` must be plain ASCII.
pub(super) fn download(name: &str, media: &'static str, bytes: Vec<u8>) -> Response {
    let disposition = format!("attachment; filename=\"{name}\"");
    (
        [
            (header::CONTENT_TYPE, media),
            (header::CONTENT_DISPOSITION, &disposition),
        ],
        bytes,
    )
        .into_response()
}

/// Unless a handler said otherwise, nothing is cached, sniffed, framed or run.
pub(super) async fn harden(mut response: Response) -> Response {
    for (name, value) in [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (
            header::CONTENT_SECURITY_POLICY,
            "default-src 'none'; frame-ancestors 'none'",
        ),
    ] {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}
