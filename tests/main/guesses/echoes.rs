//! The ways in which the bound host sends back `X-Key`, which holds the secret, and `X-Guess`.

use base64::prelude::*;
use sha2::{Digest, Sha256};

use crate::support::*;

pub const RESPONSE_LIMIT: usize = 2048;

/// Which pairs of values must look alike.
pub enum Lengths {
    Any,
    /// The secret's length moves the text that follows it, and no mask can move that back.
    Equal,
}

pub struct Echo {
    pub name: &'static str,
    pub path: &'static str,
    pub lengths: Lengths,
    reply: fn(&Seen) -> Reply,
}

pub const ECHOES: &[Echo] = &[
    Echo {
        name: "the body",
        path: "/body",
        lengths: Lengths::Any,
        reply: |seen| {
            let body = json!({"key": seen.header("X-Key"), "guess": seen.header("X-Guess")});
            with_digests(body.to_string())
        },
    },
    Echo {
        name: "hex",
        path: "/hex",
        lengths: Lengths::Any,
        reply: |seen| with_digests(hex::encode(both_headers(seen))),
    },
    Echo {
        name: "base64",
        path: "/base64",
        lengths: Lengths::Equal,
        reply: |seen| with_digests(BASE64_STANDARD.encode(both_headers(seen))),
    },
    Echo {
        name: "a header",
        path: "/header",
        lengths: Lengths::Any,
        reply: |seen| with_digests("ok".into()).header("X-Echo", &both_headers(seen)),
    },
    Echo {
        name: "a cookie",
        path: "/cookie",
        lengths: Lengths::Any,
        reply: |seen| {
            with_digests(seen.header("Cookie").into())
                .header("Set-Cookie", &format!("key={}", seen.header("X-Key")))
                .header("Set-Cookie", &format!("guess={}", seen.header("X-Guess")))
        },
    },
    Echo {
        name: "a redirect",
        path: "/redirect",
        lengths: Lengths::Any,
        reply: |seen| {
            let key = seen.header("X-Key");
            let guess = seen.header("X-Guess");
            Reply::redirect(302, &format!("/body?key={key}&guess={guess}"))
        },
    },
    Echo {
        name: "a body that is cut",
        path: "/cut",
        lengths: Lengths::Equal,
        reply: |seen| {
            // Copies all through the body put the secret under the cut and under any margin.
            let offset: usize = seen.header("X-Offset").parse().unwrap();
            let copy = seen.header("X-Key").to_owned() + " ";
            let copies = copy.repeat(2 * RESPONSE_LIMIT / copy.len());
            with_digests(" ".repeat(offset) + &copies)
        },
    },
];

pub fn serve(api: &Mock) {
    for echo in ECHOES {
        api.on_each(echo.path, echo.reply);
    }
}

fn both_headers(seen: &Seen) -> String {
    format!("{} {}", seen.header("X-Key"), seen.header("X-Guess"))
}

/// A reply with the headers that a server computes from a body. The mock adds `Content-Length`.
fn with_digests(body: String) -> Reply {
    let digest = Sha256::digest(&body);
    let etag = format!("\"{}\"", hex::encode(&digest[..8]));
    let content_digest = format!("sha-256=:{}:", BASE64_STANDARD.encode(digest));
    Reply::bytes(body)
        .header("Content-Type", "text/plain")
        .header("ETag", &etag)
        .header("Content-Digest", &content_digest)
}
