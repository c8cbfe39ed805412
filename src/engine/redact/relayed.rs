//! A response as a gateway's caller gets it: redacted as history's copy is, and fit to be sent on.

use base64::prelude::*;

use super::{PieceMask, Record, Redacted, View, bound::is_fingerprint, response::ResponseRedactor};
use crate::{
    engine::http::{Coding, HopByHop, Response, find_header},
    model::{BodyEncoding, Header, MASK},
};

/// A browser would take these as said by hushpost's own origin.
const OF_THE_ORIGIN: [&str; 11] = [
    "set-cookie",
    "set-cookie2",
    "content-security-policy",
    "strict-transport-security",
    "alt-svc",
    "clear-site-data",
    "service-worker-allowed",
    "nel",
    "report-to",
    "reporting-endpoints",
    "x-content-type-options",
];

/// nginx acts on `X-Accel-…`, as it does when it stands in front of hushpost.
const DROPPED_PREFIXES: [&str; 3] = ["hushpost-", "access-control-", "x-accel-"];

pub struct RelayedHead {
    pub status: u16,
    /// Their names are in lower case.
    pub headers: Vec<Header>,
}

pub struct RelayedReply {
    pub head: RelayedHead,
    pub body: Vec<u8>,
}

impl RelayedHead {
    /// `headers` are redacted already. One of which only a mask is left would mislead a client.
    fn new(status: u16, mut headers: Vec<Header>, coding: Coding) -> Self {
        let hop_by_hop = HopByHop::among(&headers);
        let is_dropped = |header: &Header| {
            let name = header.name.as_str();
            hop_by_hop.includes(name)
                || OF_THE_ORIGIN.contains(&name)
                || DROPPED_PREFIXES
                    .iter()
                    .any(|prefix| name.starts_with(prefix))
                || name == "content-length"
                || (name == "content-encoding" && coding == Coding::Removed)
                || (header.value == MASK && is_fingerprint(name))
        };
        headers.retain(|header| !is_dropped(header));
        Self { status, headers }
    }
}

impl PieceMask {
    /// For a head that goes before its body has been searched.
    pub fn head(&self, response: &Response, coding: Coding) -> Redacted<RelayedHead> {
        let redactor = ResponseRedactor {
            mask: &self.mask,
            token_label: self.token_label,
            view: View::Stored,
        };
        let headers = redactor.early_headers(&response.headers);
        Redacted(RelayedHead::new(response.status, headers, coding))
    }
}

impl Record {
    /// `None` without a response.
    pub fn relayed(&self, coding: Coding) -> Option<Redacted<RelayedReply>> {
        let response = self.response.as_ref()?;
        let mut head = RelayedHead::new(response.status, response.headers.clone(), coding);
        if self.request.method == "HEAD" {
            head.headers
                .extend(length_of_unread_body(&response.headers));
        }

        let text = response.body.as_deref().unwrap_or_default();
        let body = match (&response.received, response.body_encoding) {
            (Some(received), _) => received.clone(),
            (None, BodyEncoding::Base64) => BASE64_STANDARD.decode(text).ok()?,
            (None, BodyEncoding::Text) => {
                label_as_utf_8(&mut head.headers, text);
                text.as_bytes().to_vec()
            }
        };
        Some(Redacted(RelayedReply { head, body }))
    }
}

/// `None` where a GET through the gateway would give another.
fn length_of_unread_body(headers: &[Header]) -> Option<Header> {
    let length = find_header(headers, "content-length").filter(|length| *length != MASK)?;
    let is_uncompressed = find_header(headers, "content-encoding").is_none();
    is_uncompressed.then(|| Header {
        name: "content-length".into(),
        value: length.into(),
    })
}

/// A text that was masked is passed on as UTF-8, whatever it came in.
fn label_as_utf_8(headers: &mut [Header], text: &str) {
    for header in headers
        .iter_mut()
        .filter(|header| header.name == "content-type")
    {
        let Ok(media) = header.value.parse::<mime::Mime>() else {
            continue;
        };
        let charset = media
            .get_param(mime::CHARSET)
            .map(|name| name.as_str().to_ascii_lowercase());
        let is_wrong =
            |name: String| name != "utf-8" && (!text.is_ascii() || name.starts_with("utf-16"));
        if !text.is_empty() && charset.is_some_and(is_wrong) {
            header.value = format!("{}; charset=utf-8", media.essence_str());
        }
    }
}
