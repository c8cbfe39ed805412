//! A response as it arrived, unredacted. It never leaves the engine.

use std::{borrow::Cow, time::Duration};

use http::HeaderMap;
use serde_json::Value;

use super::{Head, ResponseBody};
use crate::{
    load::{self, Reservation},
    model::{Header, JsonSize, Notice, Redirect},
};

/// Up to this size a body is parsed without waiting behind larger ones.
const SMALL_BODY: usize = 512 << 10;

pub struct Response {
    pub status: u16,
    pub version: String,
    pub headers: Vec<Header>,
    pub body: ResponseBody,
    pub redirects: Vec<Redirect>,
    pub duration: Duration,
}

impl Response {
    pub(super) async fn read(head: Head, limit: usize, margin: usize) -> Result<Self, Notice> {
        Ok(Self {
            status: head.status().as_u16(),
            version: format!("{:?}", head.version()),
            headers: header_list(head.headers()),
            body: ResponseBody::read(head, limit, margin).await?,
            redirects: Vec::new(),
            duration: Duration::ZERO,
        })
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

fn header_list(headers: &HeaderMap) -> Vec<Header> {
    headers
        .iter()
        .map(|(name, value)| Header {
            name: name.to_string(),
            value: String::from_utf8_lossy(value.as_bytes()).into_owned(),
        })
        .collect()
}
