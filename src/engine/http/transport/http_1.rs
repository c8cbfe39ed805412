//! A connection that speaks HTTP/1.1.

use std::io;

use bytes::Bytes;
use futures_util::TryStreamExt;
use http::{Request, Uri, header};
use http_body_util::{BodyDataStream, Full};
use hyper::client::conn::http1::{Builder, SendRequest};
use hyper_util::rt::TokioIo;
use url::Position;

use super::{
    Hop, Wire,
    connection::{Protocol, Reply, Retry, SendError},
    failure::step_failed,
    spelling::{Spelled, Spelling},
};
use crate::model::{Code, Notice, limits};

pub struct Http1 {
    sender: SendRequest<Full<Bytes>>,
    spelling: Spelling,
    protocol: Protocol,
}

impl Http1 {
    pub async fn start(wire: Box<dyn Wire>, protocol: Protocol) -> Result<Self, Notice> {
        let spelling = Spelling::default();
        let wire = TokioIo::new(Spelled::new(wire, spelling.clone()));
        let (sender, connection) = Builder::new()
            .title_case_headers(true)
            .max_headers(limits::HEADERS)
            .allow_obsolete_multiline_headers_in_responses(true)
            .allow_spaces_after_header_name_in_responses(true)
            .ignore_invalid_headers_in_responses(true)
            .handshake(wire)
            .await
            .map_err(|error| step_failed(Code::Protocol, &error))?;

        tokio::spawn(connection.with_upgrades());
        Ok(Self {
            sender,
            spelling,
            protocol,
        })
    }

    pub fn is_ready(&self) -> bool {
        self.sender.is_ready()
    }

    pub async fn settle(&mut self) {
        self.sender.ready().await.ok();
    }

    pub async fn send(
        &mut self,
        mut request: Request<()>,
        hop: &Hop<'_>,
    ) -> Result<Reply, SendError> {
        self.aim(&mut request, hop)?;
        let request = request.map(|()| Full::new(hop.body.clone()));

        self.spelling.expect_request(hop.spellings);
        let response = self
            .sender
            .try_send_request(request)
            .await
            .map_err(|mut failure| {
                // hyper gives back a request of which it has written nothing.
                let retry = match failure.take_message() {
                    Some(_) => Retry::OnAnotherConnection,
                    None => Retry::Never,
                };
                SendError::new(&failure.into_error(), retry)
            })?;

        let (head, body) = response.into_parts();
        Ok(Reply {
            head: http::Response::from_parts(head, ()),
            raw_head: self.spelling.take_raw_head(),
            body: Box::pin(BodyDataStream::new(body).map_err(io::Error::other)),
        })
    }

    fn aim(&self, request: &mut Request<()>, hop: &Hop) -> http::Result<()> {
        let mut start = Position::BeforePath;
        if let Protocol::Http1ToProxy(authorization) = &self.protocol {
            start = Position::BeforeScheme;
            if let Some(value) = authorization {
                let typed = request.headers_mut().entry(header::PROXY_AUTHORIZATION);
                typed.or_insert(value.clone());
            }
        }
        *request.uri_mut() = Uri::try_from(&hop.url[start..Position::AfterQuery])?;
        Ok(())
    }
}
