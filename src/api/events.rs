//! Replies that are server-sent events.

use std::{convert::Infallible, time::Duration};

use axum::response::{
    IntoResponse, Response, Sse,
    sse::{Event, KeepAlive},
};
use futures_util::{Stream, StreamExt, future};
use serde::Serialize;

use crate::model::{Result, json};

/// Proxies close a connection that is silent for a minute.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);

pub(super) fn json_event(name: &str, data: &impl Serialize) -> Event {
    Event::default().event(name).data(json::text(data))
}

/// An error ends the stream.
pub(super) fn event_stream(
    events: impl Stream<Item = Result<Event>> + Send + 'static,
    keep_alive: KeepAlive,
) -> Response {
    let events = events.filter_map(|event| {
        if let Err(error) = &event {
            tracing::error!(cause = error.cause(), "an event stream was ended");
        }
        future::ready(event.ok().map(Ok::<Event, Infallible>))
    });

    // Otherwise nginx would hold the events back.
    let headers = [("x-accel-buffering", "no")];
    let body = Sse::new(events).keep_alive(keep_alive.interval(LONGEST_SILENCE));
    (headers, body).into_response()
}
