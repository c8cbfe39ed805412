//! Wraps every call. It gives the call its id and its [`Work`], and leaves one line in the log and
//! a count in the metrics.
//!
//! Neither holds anything that the caller wrote: no path, query, header or body.

use std::{panic::AssertUnwindSafe, pin::pin, sync::Arc, time::Instant};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{MatchedPath, Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::FutureExt;

use super::reply;
use crate::{
    load::Work,
    model::{Error, Uuid, new_id},
    service::{App, operating::metrics::EndedCall},
};

const CALL_ID: HeaderName = HeaderName::from_static("x-request-id");
/// Stands for any path without a route, such as a page of the web client, and for any odd method.
const OTHER: &str = "other";
/// nginx's status for a caller who hung up before the reply.
const HUNG_UP: u16 = 499;

/// In the extensions of a reply that is a problem.
#[derive(Clone)]
pub(super) struct Failure {
    pub code: String,
    /// Only for the server's own faults. The message of a refusal can name what the caller sent.
    pub cause: Option<String>,
}

pub(super) async fn observe(State(app): State<App>, request: Request, next: Next) -> Response {
    let work = app.new_work();
    let mut line = LogLine::begin(app, work.clone(), &request);

    let answering = pin!(AssertUnwindSafe(next.run(request)).catch_unwind());
    let answered = work.clone().run(answering).await;
    let mut response = answered.unwrap_or_else(|_panic| Error::Internal.into_response());

    line.status = Some(response.status());
    line.failure = response.extensions_mut().remove();

    let id = HeaderValue::try_from(line.id.to_string()).expect("an id is ASCII");
    // A response from a gateway keeps the id that its target gave.
    response.headers_mut().entry(CALL_ID).or_insert(id);
    reply::harden(response.headers_mut());
    hold_memory_until_sent(response, work).await
}

/// A large reply stays in memory for as long as its reader takes.
async fn hold_memory_until_sent(response: Response, work: Arc<Work>) -> Response {
    work.end_overdraft();
    // A stream may never end, and holds only the event that it is sending.
    let is_stream = response.body().size_hint().exact().is_none();
    if is_stream || !work.holds_memory() {
        return response;
    }

    let (head, body) = response.into_parts();
    let Ok(bytes) = axum::body::to_bytes(body, usize::MAX).await else {
        return Error::Internal.into_response();
    };
    let held = Bytes::from_owner(HeldBytes { bytes, _work: work });
    Response::from_parts(head, Body::from(held))
}

struct HeldBytes {
    bytes: Bytes,
    _work: Arc<Work>,
}

impl AsRef<[u8]> for HeldBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// It is written when it is dropped, which also happens if the caller hangs up.
struct LogLine {
    app: App,
    id: Uuid,
    start: Instant,
    method: &'static str,
    route: Option<MatchedPath>,
    work: Arc<Work>,
    status: Option<StatusCode>,
    failure: Option<Failure>,
}

impl LogLine {
    fn begin(app: App, work: Arc<Work>, request: &Request) -> Self {
        Self {
            app,
            id: new_id(),
            start: Instant::now(),
            method: method_name(request.method()),
            route: request.extensions().get().cloned(),
            work,
            status: None,
            failure: None,
        }
    }
}

impl Drop for LogLine {
    fn drop(&mut self) {
        let status = self.status.map_or(HUNG_UP, |status| status.as_u16());
        let call = EndedCall {
            method: self.method,
            route: self.route.as_ref().map_or(OTHER, MatchedPath::as_str),
            status: &status.to_string(),
            duration: self.start.elapsed(),
        };
        self.app.metrics.count_call(&call);

        let failure = self.failure.as_ref();
        let cause = failure.and_then(|failure| failure.cause.as_deref());

        // The level of a line has to be a constant.
        macro_rules! write_line {
            ($level:ident) => {
                tracing::$level!(
                    id = %self.id,
                    method = %call.method,
                    route = %call.route,
                    status,
                    ms = call.duration.as_micros() as f64 / 1000.0,
                    actor = self.work.account().map(display),
                    code = failure.map(|failure| display(&failure.code)),
                    cause,
                    "call"
                )
            };
        }
        // A gateway passes a target's status on, which is no fault of this server's.
        if status >= 500 && failure.is_some() {
            write_line!(error);
        } else {
            write_line!(info);
        }
    }
}

fn method_name(method: &Method) -> &'static str {
    let usual = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
    let found = usual.into_iter().find(|name| *name == method.as_str());
    found.unwrap_or(OTHER)
}
