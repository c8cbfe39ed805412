//! A response as captures and assertions read it, in a form that can be sent to a worker.

use std::{borrow::Cow, sync::OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    engine::http::{Response, find_header},
    model::Header,
};

#[derive(Serialize, Deserialize)]
pub struct Subject<'a> {
    pub status: u16,
    pub duration_ms: f64,
    headers: Cow<'a, [Header]>,
    pub body: Cow<'a, str>,
    /// The body, parsed when first asked for.
    #[serde(skip)]
    json: OnceLock<Option<Value>>,
}

impl<'a> Subject<'a> {
    pub fn of(response: &'a Response) -> Self {
        Self {
            status: response.status,
            duration_ms: response.duration_ms(),
            headers: Cow::Borrowed(&response.headers),
            body: response.text(),
            json: OnceLock::new(),
        }
    }

    /// For a question that reads nothing else.
    pub fn of_body(body: &'a str) -> Self {
        Self {
            status: 0,
            duration_ms: 0.0,
            headers: Cow::Borrowed(&[]),
            body: body.into(),
            json: OnceLock::new(),
        }
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        find_header(&self.headers, name)
    }

    pub fn json(&self) -> Option<&Value> {
        let parse = || serde_json::from_str(&self.body).ok();
        self.json.get_or_init(parse).as_ref()
    }
}
