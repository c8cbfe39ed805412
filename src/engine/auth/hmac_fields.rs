//! An `hmac` auth with its values filled in.

use super::{
    sign::{HmacSigner, MessagePiece, RequestPart},
    signing_key::expand_required_key,
};
use crate::{
    engine::{
        http::{HANDSHAKE_HEADERS, breaks_header},
        parts::{Field, Headers, forbid_bound},
        redact::View,
        variables::{Context, Expansion, Findings, Resolved},
    },
    model::{
        Code, Header, HmacAlgorithm, HmacAuth, Notice, SignatureEncoding,
        template::{self, Dialect, Target, Token},
    },
};

/// The signature is added after the request was judged, so it must not replace a header that
/// decides where the request goes, how long it is, or how the answer comes back.
const RESERVED_HEADERS: [&str; 5] = [
    "Host",
    "Content-Length",
    "Content-Type",
    "Transfer-Encoding",
    "Accept-Encoding",
];

/// Each use of the body hashes all of it again.
const MOST_REQUEST_PARTS: usize = 16;

pub struct HmacFields {
    key: Resolved,
    algorithm: HmacAlgorithm,
    message: Vec<MessagePiece<Resolved>>,
    encoding: SignatureEncoding,
    header: Resolved,
    prefix: Resolved,
}

impl HmacFields {
    /// `None` if a typed header replaces the signature's.
    pub fn expand(typed: &HmacAuth, headers: &Headers, expansion: &mut Expansion) -> Option<Self> {
        let header = expand_header_name(&typed.header, expansion);
        if headers.has(header.expose()) {
            return None;
        }

        Some(Self {
            key: expand_required_key(&typed.key, "HMAC", expansion).text,
            algorithm: typed.algorithm,
            message: expand_message(&typed.message, expansion),
            encoding: typed.encoding,
            header,
            prefix: expand_prefix(&typed.prefix, expansion),
        })
    }

    pub fn header_name(&self) -> &str {
        self.header.expose()
    }

    /// Its header as a view shows it, with `stand_in` where the signature will be.
    pub fn shown_header(&self, view: View, stand_in: &str) -> Header {
        Header {
            name: self.header.masked(view),
            value: self.prefix.masked(view) + stand_in,
        }
    }

    pub fn texts(&self) -> Vec<&Resolved> {
        let mut texts = vec![&self.key, &self.header, &self.prefix];
        for piece in &self.message {
            if let MessagePiece::Text(text) = piece {
                texts.push(text);
            }
        }
        texts
    }

    pub fn signer(&self) -> HmacSigner {
        let message = self.message.iter().map(|piece| match piece {
            MessagePiece::Text(text) => MessagePiece::Text(text.expose().into()),
            MessagePiece::Request(part) => MessagePiece::Request(*part),
        });
        HmacSigner {
            key: self.key.expose().into(),
            algorithm: self.algorithm,
            message: message.collect(),
            encoding: self.encoding,
            header: self.header.expose().into(),
            prefix: self.prefix.expose().into(),
        }
    }
}

fn expand_header_name(typed: &str, expansion: &mut Expansion) -> Resolved {
    if typed.trim().is_empty() {
        return HmacAuth::usual_header().as_str().into();
    }

    let field = Field::expand(typed, "", expansion);
    forbid_bound(&field.name, "a header's name", &mut expansion.findings);
    forbid_reserved(&field, &mut expansion.findings);
    field.name
}

fn forbid_reserved(field: &Field, findings: &mut Findings) {
    let mut reserved = RESERVED_HEADERS.iter().chain(&HANDSHAKE_HEADERS);
    if reserved.any(|name| field.is(name)) {
        let name = field.name.masked(View::Stored);
        let message = format!("The HMAC cannot go in the {name} header, which hushpost sets.");
        findings.fail(Notice::new(Code::InvalidHeader, message));
    }
}

/// It is not trimmed as a header's value is, since a prefix such as `HMAC ` ends in a space.
fn expand_prefix(typed: &str, expansion: &mut Expansion) -> Resolved {
    let prefix = expansion.traced(typed, Context::Header);
    if breaks_header(prefix.text.expose()) {
        let message = "The HMAC's prefix holds a line break or another control character.";
        let fault = Notice::new(Code::InvalidHeader, message).naming(prefix.trace.header_breakers);
        expansion.findings.fail(fault);
    }
    prefix.text
}

/// The typed text is split before it is filled in, so that no value can spell `{{$request.…}}`.
fn expand_message(typed: &str, expansion: &mut Expansion) -> Vec<MessagePiece<Resolved>> {
    let mut pieces = Vec::new();
    let mut request_parts = 0;
    let mut done = 0;
    for token in template::parse(typed, Dialect::Standard) {
        if let Token::Placeholder { target, raw } = token
            && let Target::Generated(name) = target
            && let Some(part) = RequestPart::named(name)
        {
            let start = raw.as_ptr().addr() - typed.as_ptr().addr();
            pieces.push(MessagePiece::Text(expansion.text(&typed[done..start])));
            pieces.push(MessagePiece::Request(part));
            request_parts += 1;
            done = start + raw.len();
        }
    }
    pieces.push(MessagePiece::Text(expansion.text(&typed[done..])));

    if request_parts > MOST_REQUEST_PARTS {
        let message = format!(
            "The HMAC's message uses parts of the request more than {MOST_REQUEST_PARTS} times."
        );
        expansion.findings.fail(Notice::new(Code::Auth, message));
    }
    pieces
}
