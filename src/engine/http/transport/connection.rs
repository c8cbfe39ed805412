//! One open connection, which carries one request at a time.
//!
//! That holds for HTTP/2 as well. Sharing it would let one slow reader use up the connection's
//! window, or a few long streams its limit on streams, and so stall other people's requests.

use std::sync::Arc;

use bytes::Bytes;
use http::{HeaderMap, HeaderValue, Method, Request, Response, header, uri::Authority};
use http_body_util::Full;
use hyper::{
    body::Incoming,
    client::conn::{TrySendError, http1, http2},
};
use hyper_util::rt::{TokioExecutor, TokioIo};
use url::Position;

use super::{
    Hop, Wire,
    failure::{find_cause, step_failed},
    spelling::{Spelled, Spelling},
};
use crate::model::{Code, Notice, Peer, limits};

type Body = Full<Bytes>;

/// Bytes of a response's headers over HTTP/2. hyper takes about as many over HTTP/1.1.
const LARGEST_HEAD: u32 = 400 << 10;

pub enum Protocol {
    Http1,
    /// Each request names its whole URL, and carries the proxy's credentials if it has any.
    Http1ToProxy(Option<HeaderValue>),
    Http2,
}

pub struct Connection {
    sender: Sender,
    protocol: Protocol,
    pub peer: Arc<Peer>,
}

enum Sender {
    Http1(http1::SendRequest<Body>, Spelling),
    Http2(http2::SendRequest<Body>),
}

pub struct Reply {
    pub response: Response<Incoming>,
    /// Over HTTP/1.1, the bytes that the head was read from. Otherwise it is empty.
    pub raw_head: Vec<u8>,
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

impl Connection {
    pub async fn start(
        wire: Box<dyn Wire>,
        protocol: Protocol,
        peer: Peer,
    ) -> Result<Self, Notice> {
        let started = match protocol {
            Protocol::Http2 => start_http_2(wire).await,
            Protocol::Http1 | Protocol::Http1ToProxy(_) => start_http_1(wire).await,
        };
        Ok(Self {
            sender: started.map_err(|error| step_failed(Code::Protocol, &error))?,
            protocol,
            peer: Arc::new(peer),
        })
    }

    pub fn is_ready(&self) -> bool {
        match &self.sender {
            Sender::Http1(sender, _) => sender.is_ready(),
            Sender::Http2(sender) => sender.is_ready(),
        }
    }

    /// Waits until it can take another request, or has closed.
    pub async fn settle(&mut self) {
        let _ = match &mut self.sender {
            Sender::Http1(sender, _) => sender.ready().await,
            Sender::Http2(sender) => sender.ready().await,
        };
    }

    pub async fn send(&mut self, hop: &Hop<'_>) -> Result<Reply, SendError> {
        let request = self.request_for(hop).map_err(|error| SendError {
            notice: Notice::new(Code::InvalidUrl, format!("The URL is not valid: {error}.")),
            retry: Retry::Never,
        })?;
        match &mut self.sender {
            Sender::Http1(sender, spelling) => {
                spelling.expect_request(hop.spellings);
                let response = sender.try_send_request(request).await?;
                let raw_head = spelling.take_raw_head();
                Ok(Reply { response, raw_head })
            }
            Sender::Http2(sender) => Ok(Reply {
                response: sender.try_send_request(request).await?,
                raw_head: Vec::new(),
            }),
        }
    }

    fn request_for(&self, hop: &Hop) -> http::Result<Request<Body>> {
        let url = hop.url;
        let authority = &url[Position::BeforeHost..Position::AfterPort];
        let path_and_query = &url[Position::BeforePath..Position::AfterQuery];

        let mut headers = HeaderMap::with_capacity(hop.headers.len() + 2);
        headers.insert(header::HOST, HeaderValue::from_str(authority)?);
        // A typed Host takes the place of that one.
        headers.extend(hop.headers.clone());

        let expects_body = [Method::POST, Method::PUT, Method::PATCH].contains(hop.method);
        if expects_body && hop.body.is_empty() {
            headers.insert(header::CONTENT_LENGTH, 0.into());
        }

        let target = match &self.protocol {
            Protocol::Http1 => path_and_query.to_owned(),
            Protocol::Http1ToProxy(authorization) => {
                if let Some(value) = authorization {
                    let typed = headers.entry(header::PROXY_AUTHORIZATION);
                    typed.or_insert(value.clone());
                }
                url[..Position::AfterQuery].to_owned()
            }
            Protocol::Http2 => {
                let host = headers.remove(header::HOST).expect("it was put in above");
                let authority = Authority::try_from(host.as_bytes())?;
                format!("{}://{authority}{path_and_query}", url.scheme())
            }
        };

        let mut request = Request::new(Full::new(hop.body.clone()));
        *request.method_mut() = hop.method.clone();
        *request.uri_mut() = target.try_into()?;
        *request.headers_mut() = headers;
        Ok(request)
    }
}

async fn start_http_1(wire: Box<dyn Wire>) -> hyper::Result<Sender> {
    let spelling = Spelling::default();
    let wire = TokioIo::new(Spelled::new(wire, spelling.clone()));
    let (sender, connection) = http1::Builder::new()
        .title_case_headers(true)
        .max_headers(limits::HEADERS)
        .allow_obsolete_multiline_headers_in_responses(true)
        .allow_spaces_after_header_name_in_responses(true)
        .ignore_invalid_headers_in_responses(true)
        .handshake(wire)
        .await?;
    tokio::spawn(connection.with_upgrades());
    Ok(Sender::Http1(sender, spelling))
}

async fn start_http_2(wire: Box<dyn Wire>) -> hyper::Result<Sender> {
    let (sender, connection) = http2::Builder::new(TokioExecutor::new())
        .max_header_list_size(LARGEST_HEAD)
        .handshake(TokioIo::new(wire))
        .await?;
    tokio::spawn(connection);
    Ok(Sender::Http2(sender))
}

impl From<TrySendError<Request<Body>>> for SendError {
    fn from(mut failure: TrySendError<Request<Body>>) -> Self {
        let was_never_written = failure.take_message().is_some();
        let error = failure.into_error();

        let of_server = find_cause::<h2::Error>(&error).filter(|error| error.is_remote());
        let reason = of_server.and_then(h2::Error::reason);
        let was_shut_out =
            of_server.is_some_and(h2::Error::is_go_away) && reason == Some(h2::Reason::NO_ERROR);
        let was_refused = reason == Some(h2::Reason::REFUSED_STREAM);

        let retry = if was_never_written || was_shut_out || was_refused {
            Retry::OnAnotherConnection
        } else if reason == Some(h2::Reason::HTTP_1_1_REQUIRED) {
            Retry::OverHttp1
        } else {
            Retry::Never
        };
        let notice = step_failed(Code::Protocol, &error);
        Self { notice, retry }
    }
}
