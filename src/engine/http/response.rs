//! A response as it arrived, unredacted. It never leaves the engine.

use std::{borrow::Cow, sync::Arc, time::Duration};

use serde_json::Value;

use super::{Head, RawMessage, ResponseBody};
use crate::{
    load::{self, Reservation},
    model::{Close, Direction, Header, JsonSize, Peer, Redirect, StreamKind, Timings, json},
};

/// Up to this size a body is parsed without waiting behind larger ones.
const SMALL_BODY: usize = 512 << 10;

pub struct Response {
    pub status: u16,
    pub reason: String,
    pub version: String,
    /// In the order and the spelling in which they came.
    pub headers: Vec<Header>,
    pub body: ResponseBody,
    pub stream: Option<Stream>,
    pub redirects: Vec<Redirect>,
    pub peer: Option<Arc<Peer>>,
    pub timings: Timings,
    pub duration: Duration,
}

pub struct Stream {
    pub kind: StreamKind,
    pub messages: Vec<RawMessage>,
    /// How the peer closed a WebSocket.
    pub close: Option<Close>,
}

impl Response {
    pub(super) fn of_head(head: &Head) -> Self {
        Self {
            status: head.status().as_u16(),
            reason: head.reason(),
            version: format!("{:?}", head.version()),
            headers: head.headers_as_received(),
            body: ResponseBody::of_text(String::new()),
            stream: None,
            redirects: Vec::new(),
            peer: None,
            timings: head.timings,
            duration: Duration::ZERO,
        }
    }

    pub fn messages(&self) -> &[RawMessage] {
        self.stream.as_ref().map_or(&[], |stream| &stream.messages)
    }

    /// The bytes of its body and its messages, as a measure of the work of redacting it.
    pub fn size(&self) -> usize {
        let of_each = |message: &RawMessage| message.size() + size_of::<RawMessage>();
        self.body.size + self.messages().iter().map(of_each).sum::<usize>()
    }

    pub fn withhold_content(&mut self) {
        self.body = ResponseBody::of_text(String::new());
        self.body.truncated = true;
        if let Some(stream) = &mut self.stream {
            stream.messages.clear();
        }
    }

    pub fn is_websocket(&self) -> bool {
        self.stream
            .as_ref()
            .is_some_and(|stream| stream.kind == StreamKind::WebSocket)
    }

    /// A WebSocket's body is a JSON array of the texts that came in. It is made of the messages
    /// once they are masked, since one more layer of escapes could hide a secret from the search.
    pub fn make_body_of_messages(&mut self) {
        let is_text_in =
            |message: &&RawMessage| message.direction == Direction::In && message.is_text;
        let came_in = self.messages().iter().filter(is_text_in);
        let texts: Vec<_> = came_in
            .map(|message| String::from_utf8_lossy(&message.data))
            .collect();

        let truncated = self.body.truncated;
        self.body = ResponseBody::of_text(json::text(&texts));
        self.body.truncated = truncated;
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn duration_ms(&self) -> f64 {
        milliseconds(self.duration)
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.body.visible())
    }

    pub fn json(&self) -> Option<Value> {
        serde_json::from_slice(self.body.visible()).ok()
    }

    /// Reserves the memory for a large body as parsed JSON, here or in a worker.
    pub async fn wait_for_memory_to_parse(&self) -> Reservation {
        let body = self.body.visible();
        if body.len() <= SMALL_BODY {
            return Reservation::Nothing;
        }
        load::wait_for_memory(JsonSize::of(body).parsed_bytes()).await
    }
}

pub fn find_header<'a>(headers: &'a [Header], name: &str) -> Option<&'a str> {
    let mut headers = headers.iter();
    let header = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(&header.value)
}

/// Rounded to two decimals.
pub fn milliseconds(duration: Duration) -> f64 {
    (duration.as_secs_f64() * 1e5).round() / 100.0
}
