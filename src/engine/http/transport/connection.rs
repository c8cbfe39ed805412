//! One open connection, which carries one request at a time.
//!
//! That holds for HTTP/2 as well. Sharing it would let one slow reader use up the connection's
//! window, or a few long streams its limit on streams, and so stall other people's requests.

use std::{error::Error, io, pin::Pin, sync::Arc};

use bytes::Bytes;
use futures_util::Stream;
use http::{HeaderMap, HeaderValue, Method, Request, header};
use url::Position;

use super::{Hop, Wire, failure::step_failed, http_1::Http1, http_2::Http2};
use crate::model::{Code, Notice, Peer};

pub type Chunks = Pin<Box<dyn Stream<Item = io::Result<Bytes>> + Send>>;

pub enum Protocol {
    Http1,
    /// Each request names its whole URL, and carries the proxy's credentials if it has any.
    Http1ToProxy(Option<HeaderValue>),
    Http2,
}

pub struct Connection {
    sender: Sender,
    pub peer: Arc<Peer>,
}

enum Sender {
    Http1(Http1),
    Http2(Http2),
}

pub struct Reply {
    pub head: http::Response<()>,
    /// Over HTTP/1.1, the bytes that the head was read from. Otherwise it is empty.
    pub raw_head: Vec<u8>,
    pub body: Chunks,
}

pub struct SendError {
    pub notice: Notice,
    pub retry: Retry,
}

/// Whether the server has done nothing with the request, so that it may be sent again.
#[derive(PartialEq)]
pub enum Retry {
    Never,
    OnAnotherConnection,
    OverHttp1,
}

impl SendError {
    pub fn new(error: &(dyn Error + 'static), retry: Retry) -> Self {
        let notice = step_failed(Code::Protocol, error);
        Self { notice, retry }
    }
}

impl From<http::Error> for SendError {
    fn from(error: http::Error) -> Self {
        Self {
            notice: Notice::new(Code::InvalidUrl, format!("The URL is not valid: {error}.")),
            retry: Retry::Never,
        }
    }
}

impl Connection {
    pub async fn start(
        wire: Box<dyn Wire>,
        protocol: Protocol,
        peer: Peer,
    ) -> Result<Self, Notice> {
        let sender = match protocol {
            Protocol::Http2 => Sender::Http2(Http2::start(wire).await?),
            _ => Sender::Http1(Http1::start(wire, protocol).await?),
        };
        let peer = Arc::new(peer);
        Ok(Self { sender, peer })
    }

    pub fn is_ready(&mut self) -> bool {
        match &mut self.sender {
            Sender::Http1(sender) => sender.is_ready(),
            Sender::Http2(sender) => sender.is_ready(),
        }
    }

    /// Waits until it can take another request, or has closed. Over HTTP/2 that takes no time.
    pub async fn settle(&mut self) {
        if let Sender::Http1(sender) = &mut self.sender {
            sender.settle().await;
        }
    }

    pub async fn send(&mut self, hop: &Hop<'_>) -> Result<Reply, SendError> {
        let request = request_for(hop)?;
        match &mut self.sender {
            Sender::Http1(sender) => sender.send(request, hop).await,
            Sender::Http2(sender) => sender.send(request, hop).await,
        }
    }
}

/// Its target is left to the version of HTTP.
fn request_for(hop: &Hop) -> http::Result<Request<()>> {
    let authority = &hop.url[Position::BeforeHost..Position::AfterPort];
    let mut headers = HeaderMap::with_capacity(hop.headers.len() + 2);
    headers.insert(header::HOST, HeaderValue::from_str(authority)?);
    // A typed Host takes the place of that one.
    headers.extend(hop.headers.clone());

    // A server that does not know a method may wait for a body unless it is told of none.
    let methods_without_body = [
        Method::GET,
        Method::HEAD,
        Method::DELETE,
        Method::OPTIONS,
        Method::TRACE,
        Method::CONNECT,
    ];
    let expects_body = !methods_without_body.contains(hop.method);
    if expects_body || !hop.body.is_empty() {
        headers.insert(header::CONTENT_LENGTH, hop.body.len().into());
    }

    let mut request = Request::new(());
    *request.method_mut() = hop.method.clone();
    *request.headers_mut() = headers;
    Ok(request)
}
