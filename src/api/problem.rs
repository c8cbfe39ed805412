//! Errors as `application/problem+json` (RFC 9457).

use axum::{
    Extension, Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::observe::Failure;
use crate::model::Error;

/// When a server that is short of memory or of its database is worth another call.
const RETRY_AFTER_SECONDS: u32 = 5;

#[derive(Serialize, ToSchema)]
pub(super) struct Problem {
    title: &'static str,
    status: u16,
    /// Such as `invalid`, `not_found` or `stale`.
    code: String,
    /// Names the cause, and never repeats a value.
    detail: String,
    /// With 422: the variables concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    names: Option<Vec<String>>,
    /// Only a gateway's problems have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    error: Option<SdkError>,
}

/// Where the SDKs of many APIs look for the reason of a refusal.
#[derive(Serialize, ToSchema)]
struct SdkError {
    code: String,
    message: String,
}

impl Problem {
    pub(super) fn new(status: StatusCode, code: &str, detail: String) -> Self {
        Self {
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            code: code.into(),
            detail,
            names: None,
            error: None,
        }
    }

    pub(super) fn for_sdks(self) -> Self {
        let error = SdkError {
            code: self.code.clone(),
            message: self.detail.clone(),
        };
        Self {
            error: Some(error),
            ..self
        }
    }
}

impl From<&Error> for Problem {
    fn from(error: &Error) -> Self {
        let problem = |status, code: &str| Self::new(status, code, error.to_string());
        match error {
            Error::Invalid(_) => problem(StatusCode::BAD_REQUEST, "invalid"),
            Error::Unauthenticated => problem(StatusCode::UNAUTHORIZED, "unauthenticated"),
            Error::Forbidden(_) => problem(StatusCode::FORBIDDEN, "forbidden"),
            Error::NotFound(_) | Error::Gone(_) => problem(StatusCode::NOT_FOUND, "not_found"),
            Error::Conflict(_) => problem(StatusCode::CONFLICT, "conflict"),
            Error::Stale(_) | Error::StalePreview => {
                problem(StatusCode::PRECONDITION_FAILED, "stale")
            }
            Error::TooLarge(_) => problem(StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Error::RateLimited(_) | Error::TooManyStreams(_) => {
                problem(StatusCode::TOO_MANY_REQUESTS, "rate_limited")
            }
            Error::TooSlow => problem(StatusCode::REQUEST_TIMEOUT, "too_slow"),
            Error::OutOfMemory | Error::Database { .. } | Error::Unavailable(_) => {
                problem(StatusCode::SERVICE_UNAVAILABLE, "unavailable")
            }
            Error::Internal => problem(StatusCode::INTERNAL_SERVER_ERROR, "internal"),
            Error::Unresolvable(notice) => Self {
                names: Some(notice.names.clone()),
                ..problem(StatusCode::UNPROCESSABLE_ENTITY, &notice.code.to_string())
            },
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::BAD_REQUEST);
        let headers = [(header::CONTENT_TYPE, "application/problem+json")];
        let failure = Failure {
            code: self.code.clone(),
            cause: None,
        };
        (status, headers, Extension(failure), Json(self)).into_response()
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        Problem::from(&self).answer_to(&self)
    }
}

impl Problem {
    /// With the headers, and the cause for the log, that this error calls for.
    pub(super) fn answer_to(self, error: &Error) -> Response {
        let mut response = self.into_response();
        if error.is_servers_fault()
            && let Some(failure) = response.extensions_mut().get_mut::<Failure>()
        {
            failure.cause = Some(error.cause());
        }

        let headers = response.headers_mut();
        match error {
            Error::RateLimited(seconds) => {
                headers.insert(header::RETRY_AFTER, (*seconds).into());
            }
            Error::OutOfMemory | Error::Database { .. } => {
                headers.insert(header::RETRY_AFTER, RETRY_AFTER_SECONDS.into());
            }
            Error::Unauthenticated => {
                headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
            }
            _ => {}
        }
        response
    }
}

pub(super) async fn wrong_method() -> Problem {
    let detail = "This route does not take that method.".into();
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, "method_not_allowed", detail)
}
