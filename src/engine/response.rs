//! A response as it arrived, unredacted. It never leaves the engine.

use std::sync::OnceLock;

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use http::{HeaderMap, header::CONTENT_TYPE};
use mime::Mime;
use serde_json::Value;

use super::transport::{Head, ReadBody};
use crate::model::{Header, Notice, Redirect};

pub(super) struct Response {
    pub status: u16,
    pub version: String,
    pub headers: Vec<Header>,
    /// It may run past `end`: that margin lets the redactor see the whole of a secret that the limit cuts through.
    pub content: Content,
    pub end: usize,
    pub size: usize,
    pub truncated: bool,
    pub redirects: Vec<Redirect>,
    pub duration: std::time::Duration,
    /// The body, parsed when first asked for.
    pub json: OnceLock<Option<Value>>,
}

pub(super) enum Content {
    Text(String),
    Binary(Vec<u8>),
}

impl Content {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Binary(bytes) => bytes,
        }
    }
}

impl Response {
    pub async fn read(head: Head, limit: usize, margin: usize) -> Result<Self, Notice> {
        let (status, version) = (head.status().as_u16(), format!("{:?}", head.version()));
        let (headers, encoding) = (header_list(head.headers()), encoding(head.headers()));
        let ReadBody { bytes, .. } = head.read(limit + margin).await?;
        let (size, truncated) = (bytes.len().min(limit), bytes.len() > limit);
        let (content, end) = match encoding.and_then(|encoding| decode(encoding, &bytes, size)) {
            Some((text, end)) => (Content::Text(text), end),
            None => (Content::Binary(bytes), size),
        };
        Ok(Self {
            status,
            version,
            headers,
            content,
            end,
            size,
            truncated,
            redirects: Vec::new(),
            duration: Default::default(),
            json: OnceLock::new(),
        })
    }

    pub fn duration_ms(&self) -> f64 {
        milliseconds(self.duration)
    }

    pub fn body(&self) -> &[u8] {
        &self.content.bytes()[..self.end]
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.body())
    }

    pub fn json(&self) -> Option<&Value> {
        self.json
            .get_or_init(|| serde_json::from_slice(self.body()).ok())
            .as_ref()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| header.value.as_str())
    }
}

/// To two decimals.
pub(super) fn milliseconds(duration: std::time::Duration) -> f64 {
    (duration.as_secs_f64() * 1e5).round() / 100.0
}

fn header_list(headers: &HeaderMap) -> Vec<Header> {
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    headers
        .iter()
        .map(|(name, value)| Header {
            name: name.to_string(),
            value: text(value.as_bytes()),
        })
        .collect()
}

/// `None` for media that is never text. An unknown charset is read as UTF-8.
fn encoding(headers: &HeaderMap) -> Option<&'static Encoding> {
    let Some(media) = headers
        .get(CONTENT_TYPE)
        .and_then(|value| value.to_str().ok()?.parse::<Mime>().ok())
    else {
        return Some(UTF_8);
    };
    let binary = [mime::IMAGE, mime::AUDIO, mime::VIDEO, mime::FONT].contains(&media.type_())
        && media.suffix().is_none();
    let charset = media
        .get_param(mime::CHARSET)
        .and_then(|label| Encoding::for_label(label.as_str().as_bytes()));
    (!binary).then(|| charset.unwrap_or(UTF_8))
}

/// The text, and where in it the first `size` bytes end. `None` if the bytes are not text in that encoding.
fn decode(encoding: &'static Encoding, bytes: &[u8], size: usize) -> Option<(String, usize)> {
    let mut decoder = encoding.new_decoder();
    let mut text =
        String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len())?);
    let (result, _) = decoder.decode_to_string_without_replacement(
        &bytes[..size],
        &mut text,
        size == bytes.len(),
    );
    let end = text.len();
    if size < bytes.len() && result == DecoderResult::InputEmpty {
        // A fault in the margin only ends the margin.
        let _ = decoder.decode_to_string_without_replacement(&bytes[size..], &mut text, false);
    }
    (result == DecoderResult::InputEmpty && !text[..end].contains('\0')).then_some((text, end))
}
