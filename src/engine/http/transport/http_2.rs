//! A connection that speaks HTTP/2.
//!
//! It uses h2 without hyper. When a server says GOAWAY, hyper can give the same error for the last
//! request that the server took as for one that it did not, and only the second may be sent again.

use std::{
    io,
    task::{Context, Poll, Waker, ready},
};

use bytes::Bytes;
use futures_util::stream;
use h2::{
    Reason, RecvStream,
    client::{Builder, SendRequest},
};
use http::{Request, Uri, header};
use url::Position;

use super::{
    Hop, Wire,
    connection::{Reply, Retry, SendError},
    failure::step_failed,
};
use crate::model::{Code, Notice};

/// Bytes of a response's headers. hyper takes about as many over HTTP/1.1.
const LARGEST_HEAD: u32 = 400 << 10;
/// Bytes of a response that may be on their way.
const WINDOW: u32 = 2 << 20;
/// HTTP/2 forbids these.
const HEADERS_OF_A_CONNECTION: [&str; 4] =
    ["connection", "keep-alive", "proxy-connection", "upgrade"];

pub struct Http2(SendRequest<Bytes>);

impl Http2 {
    pub async fn start(wire: Box<dyn Wire>) -> Result<Self, Notice> {
        let (sender, connection) = Builder::new()
            .enable_push(false)
            .max_header_list_size(LARGEST_HEAD)
            .initial_window_size(WINDOW)
            .initial_connection_window_size(WINDOW)
            .handshake(wire)
            .await
            .map_err(|error| step_failed(Code::Protocol, &error))?;

        tokio::spawn(connection);
        Ok(Self(sender))
    }

    pub fn is_ready(&mut self) -> bool {
        let readiness = self.0.poll_ready(&mut Context::from_waker(Waker::noop()));
        matches!(readiness, Poll::Ready(Ok(())))
    }

    pub async fn send(
        &mut self,
        mut request: Request<()>,
        hop: &Hop<'_>,
    ) -> Result<Reply, SendError> {
        fit_to_http_2(&mut request, hop)?;

        let has_no_body = hop.body.is_empty();
        let opened = self.0.send_request(request, has_no_body);
        let (response, mut body) =
            opened.map_err(|error| SendError::new(&error, Retry::OnAnotherConnection))?;
        if !has_no_body {
            // If this fails, the response says why.
            body.send_data(hop.body.clone(), true).ok();
        }

        let response = response
            .await
            .map_err(|error| SendError::new(&error, retry_after(&error)))?;
        let (head, mut body) = response.into_parts();
        Ok(Reply {
            head: http::Response::from_parts(head, ()),
            raw_head: Vec::new(),
            body: Box::pin(stream::poll_fn(move |context| {
                poll_chunk(&mut body, context)
            })),
        })
    }
}

fn fit_to_http_2(request: &mut Request<()>, hop: &Hop) -> http::Result<()> {
    let headers = request.headers_mut();
    for name in HEADERS_OF_A_CONNECTION {
        headers.remove(name);
    }
    // It allows `TE` with this one value.
    if headers
        .get_all(header::TE)
        .iter()
        .any(|value| value != "trailers")
    {
        headers.remove(header::TE);
    }

    let host = headers.remove(header::HOST).expect("every request has one");
    *request.uri_mut() = Uri::builder()
        .scheme(hop.url.scheme())
        .authority(host.as_bytes())
        .path_and_query(&hop.url[Position::BeforePath..Position::AfterQuery])
        .build()?;
    Ok(())
}

/// h2 ends a stream with a GOAWAY only if the server has said that it did not take that stream.
fn retry_after(error: &h2::Error) -> Retry {
    match error.reason().filter(|_| error.is_remote()) {
        Some(Reason::REFUSED_STREAM) => Retry::OnAnotherConnection,
        Some(Reason::NO_ERROR) if error.is_go_away() => Retry::OnAnotherConnection,
        Some(Reason::HTTP_1_1_REQUIRED) => Retry::OverHttp1,
        _ => Retry::Never,
    }
}

fn poll_chunk(body: &mut RecvStream, context: &mut Context) -> Poll<Option<io::Result<Bytes>>> {
    let chunk = match ready!(body.poll_data(context)) {
        None => None,
        Some(Ok(bytes)) => {
            body.flow_control().release_capacity(bytes.len()).ok();
            Some(Ok(bytes))
        }
        // That is how a server which has answered in full refuses the rest of the request.
        Some(Err(error)) if error.is_reset() && error.reason() == Some(Reason::NO_ERROR) => None,
        Some(Err(error)) => Some(Err(io::Error::other(error))),
    };
    Poll::Ready(chunk)
}
