//! The last pass over a response, whose bound secrets are masked already.
//!
//! Everything here is taken apart without `..`, so a new field does not compile until someone
//! decides how it is redacted.

use base64::prelude::*;

use super::{
    View,
    mask::Mask,
    needles::Label,
    replace::{Hit, into_text, replace},
};
use crate::{
    engine::http::{RawMessage, Response, ResponseBody, Stream, milliseconds},
    model::{
        BodyEncoding, Certificate, Close, Direction, Header, Message, Peer, Redirect, ResponseView,
        credentials, json,
    },
};

pub struct ResponseRedactor<'a> {
    pub mask: &'a Mask,
    /// What the tokens that the response issues count as.
    pub token_label: &'static Label,
    pub view: View,
}

struct ShownBody {
    text: String,
    encoding: BodyEncoding,
    received: Option<Vec<u8>>,
}

impl ResponseRedactor<'_> {
    pub fn response(&self, response: &Response, body_hits: &[Hit]) -> ResponseView {
        let Response {
            status,
            reason,
            version,
            headers,
            body,
            stream,
            redirects,
            peer,
            timings: _,
            duration: _,
        } = response;

        let mut messages = None;
        let mut close = None;
        if let Some(Stream {
            kind: _,
            messages: raw,
            close: by_peer,
        }) = stream
        {
            messages = Some(raw.iter().map(|one| self.message(one)).collect::<Vec<_>>());
            close = by_peer.as_ref().map(|close| self.close(close));
        }
        let shown = match &messages {
            Some(messages) if response.is_websocket() => body_of_messages(messages),
            _ => self.body(body, body_hits),
        };

        ResponseView {
            status: *status,
            reason: self.text(reason),
            version: version.clone(),
            headers: self.headers(headers),
            body: Some(shown.text),
            body_encoding: shown.encoding,
            size: body.size,
            truncated: body.truncated,
            redirects: redirects.iter().map(|hop| self.redirect(hop)).collect(),
            stream: stream.as_ref().map(|stream| stream.kind),
            messages,
            close,
            peer: peer.as_deref().map(|peer| self.peer(peer)),
            received: shown.received,
        }
    }

    /// With all the passes.
    pub fn text(&self, text: &str) -> String {
        self.mask.redact(text, self.view)
    }

    fn body(&self, body: &ResponseBody, hits: &[Hit]) -> ShownBody {
        let bytes = replace(body.with_margin(), body.end(), hits.to_vec(), self.view);
        if !body.is_text() {
            return ShownBody {
                text: BASE64_STANDARD.encode(bytes),
                encoding: BodyEncoding::Base64,
                received: None,
            };
        }

        let shows_no_secret = |original| self.mask.last_pass.find(original).is_empty();
        let may_keep_original =
            body.before_decoding().is_some_and(shows_no_secret) && bytes == body.visible();
        let original = body.visible_before_decoding().filter(|_| may_keep_original);
        ShownBody {
            text: into_text(bytes),
            encoding: BodyEncoding::Text,
            received: original.map(<[u8]>::to_vec),
        }
    }

    pub fn message(&self, message: &RawMessage) -> Message {
        let RawMessage {
            direction,
            at,
            data,
            is_text,
            event,
            id,
            for_history,
        } = message;
        let data = match for_history {
            Some(text) if self.view != View::Reply => text.as_bytes(),
            _ => data,
        };
        let hits = self.mask.hits_in_content(data, self.token_label);
        let bytes = replace(data, data.len(), hits, self.view);

        Message {
            direction: *direction,
            at_ms: milliseconds(*at),
            data: if *is_text {
                into_text(bytes)
            } else {
                BASE64_STANDARD.encode(bytes)
            },
            event: event.as_deref().map(|event| self.text(event)),
            id: id.as_deref().map(|id| self.text(id)),
            encoding: (!is_text).then_some(BodyEncoding::Base64),
        }
    }

    /// For a head that is shown before its body has been searched, so with all the passes.
    pub fn early_headers(&self, headers: &[Header]) -> Vec<Header> {
        let mut headers = headers.to_vec();
        self.mask.bound.mask_early_headers(&mut headers);
        self.headers(&headers)
    }

    fn headers(&self, headers: &[Header]) -> Vec<Header> {
        headers.iter().map(|header| self.header(header)).collect()
    }

    fn header(&self, header: &Header) -> Header {
        let Header { name, value } = header;
        let mut credentials = credentials::in_header(name, value);
        if name.eq_ignore_ascii_case("location") {
            credentials.extend(credentials::in_url(value));
        }
        let mut hits = self.mask.last_pass.find(value.as_bytes());
        for range in credentials {
            let label = &Label::Secret;
            hits.push(Hit { range, label });
        }
        Header {
            name: self.header_name(name),
            value: into_text(replace(value.as_bytes(), value.len(), hits, self.view)),
        }
    }

    /// A secret may stand in either spelling, so both are searched.
    fn header_name(&self, as_received: &str) -> String {
        let mut name = self.text(as_received);
        if name.contains(|letter: char| letter.is_ascii_uppercase()) {
            name.make_ascii_lowercase();
            name = self.text(&name);
        }
        name
    }

    fn redirect(&self, redirect: &Redirect) -> Redirect {
        let Redirect {
            status,
            url,
            headers,
        } = redirect;
        Redirect {
            status: *status,
            url: self.text(url),
            headers: self.headers(headers),
        }
    }

    fn close(&self, close: &Close) -> Close {
        let Close { code, reason } = close;
        Close {
            code: *code,
            reason: self.text(reason),
        }
    }

    fn peer(&self, peer: &Peer) -> Peer {
        let Peer {
            address,
            tls_version,
            certificate,
        } = peer;
        Peer {
            address: address.as_deref().map(|address| self.text(address)),
            tls_version: tls_version.clone(),
            certificate: certificate.as_ref().map(|found| self.certificate(found)),
        }
    }

    fn certificate(&self, certificate: &Certificate) -> Certificate {
        let Certificate {
            subject,
            issuer,
            names,
            not_before,
            not_after,
            sha256,
        } = certificate;
        Certificate {
            subject: self.text(subject),
            issuer: self.text(issuer),
            names: names.iter().map(|name| self.text(name)).collect(),
            not_before: *not_before,
            not_after: *not_after,
            sha256: sha256.clone(),
        }
    }
}

fn body_of_messages(messages: &[Message]) -> ShownBody {
    let is_text_in = |one: &&Message| one.direction == Direction::In && one.encoding.is_none();
    let came_in = messages.iter().filter(is_text_in);
    let texts: Vec<_> = came_in.map(|message| &message.data).collect();
    ShownBody {
        text: json::text(&texts),
        encoding: BodyEncoding::Text,
        received: None,
    }
}
