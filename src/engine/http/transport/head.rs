//! A response whose body has not been read.

use std::{
    io,
    pin::Pin,
    sync::Arc,
    task::{Context, Poll},
};

use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use http::{HeaderMap, StatusCode, Version, header::CONTENT_LENGTH};
use hyper::ext::ReasonPhrase;
use hyper_util::rt::TokioIo;

use super::{
    Wire,
    connection::{self, Reply},
    failure::step_failed,
    pool::Borrowed,
    spelling,
};
use crate::model::{Code, Header, Notice, Peer, Timings};

pub struct Head {
    reply: Reply,
    connection: Borrowed,
    /// All but the download's.
    pub timings: Timings,
}

impl Head {
    pub(super) fn new(reply: Reply, connection: Borrowed, timings: Timings) -> Self {
        Self {
            reply,
            connection,
            timings,
        }
    }

    pub fn status(&self) -> StatusCode {
        self.reply.head.status()
    }

    /// HTTP/2 sends none, and gets the usual one.
    pub fn reason(&self) -> String {
        // hyper keeps the reason only if it is not the usual one.
        match self.reply.head.extensions().get::<ReasonPhrase>() {
            Some(reason) if !reason.as_bytes().is_empty() => header_text(reason.as_bytes()),
            _ => self.status().canonical_reason().unwrap_or("").to_owned(),
        }
    }

    pub fn version(&self) -> Version {
        self.reply.head.version()
    }

    pub fn headers(&self) -> &HeaderMap {
        self.reply.head.headers()
    }

    /// In their order and their spelling.
    pub fn headers_as_received(&self) -> Vec<Header> {
        if let Some(headers) = spelling::headers_in(&self.reply.raw_head) {
            return headers;
        }

        let mut headers = Vec::new();
        for (name, value) in self.headers() {
            headers.push(Header {
                name: name.to_string(),
                value: header_text(value.as_bytes()),
            });
        }
        headers
    }

    pub fn peer(&self) -> Arc<Peer> {
        self.connection.connection().peer.clone()
    }

    /// The length of the body on the wire, if the response names it.
    pub fn claimed_length(&self) -> Option<usize> {
        self.headers()
            .get(CONTENT_LENGTH)?
            .to_str()
            .ok()?
            .parse()
            .ok()
    }

    /// The body as it is on the wire, still in any content coding.
    pub fn into_chunks(self) -> impl Stream<Item = io::Result<Bytes>> + Send {
        Chunks {
            body: self.reply.body,
            _connection: self.connection,
        }
    }

    /// The bare connection, after a 101.
    pub async fn into_wire(self) -> Result<Box<dyn Wire>, Notice> {
        match hyper::upgrade::on(self.reply.head).await {
            Ok(upgraded) => Ok(Box::new(TokioIo::new(upgraded))),
            Err(error) => Err(step_failed(Code::Protocol, &error)),
        }
    }
}

/// A header is UTF-8 by custom, and Latin-1 by the old standard.
pub fn header_text(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => encoding_rs::mem::decode_latin1(bytes).into_owned(),
    }
}

/// It keeps the connection from the pool for as long as the body is being read.
struct Chunks {
    body: connection::Chunks,
    _connection: Borrowed,
}

impl Stream for Chunks {
    type Item = io::Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        self.body.poll_next_unpin(context)
    }
}
