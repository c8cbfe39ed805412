//! Sends a request and follows its redirects hop by hop, so that no secret goes to another origin.

mod current;

use std::borrow::Cow;

use http::{HeaderMap, StatusCode, header};

use self::current::{CurrentHop, NextHop};
use super::{
    Head, Hop, HopChanges, HopHooks, Outgoing, Response, Transport, socket::Handshake,
    transport::header_text,
};
use crate::model::{Code, HttpVersion, Notice, Redirect};

pub struct RedirectLoop<'a> {
    transport: &'a Transport,
    hooks: &'a mut dyn HopHooks,
    current: CurrentHop,
    /// That of the last hop, for a WebSocket.
    handshake: Option<Handshake>,
    has_had_answer: bool,
    was_refused: bool,
    redirects: Vec<Redirect>,
    last_redirect: Option<Response>,
}

/// How far a request got, whether or not an answer came.
pub struct HopsMade {
    /// The last hop.
    pub request: Outgoing,
    /// False only if the first hop was refused a connection by the rules.
    pub left_the_server: bool,
    /// The last reply that redirected, without its body.
    pub last_redirect: Option<Response>,
    pub warnings: Vec<Notice>,
}

/// The head of the last hop's response.
pub struct Arrival {
    /// Its body is still empty.
    pub response: Response,
    pub head: Head,
    /// For a WebSocket: what the server has to prove that it read.
    pub handshake: Option<Handshake>,
}

impl<'a> RedirectLoop<'a> {
    pub fn new(transport: &'a Transport, request: Outgoing, hooks: &'a mut dyn HopHooks) -> Self {
        Self {
            transport,
            hooks,
            current: CurrentHop::first(request),
            handshake: None,
            has_had_answer: false,
            was_refused: false,
            redirects: Vec::new(),
            last_redirect: None,
        }
    }

    /// For when [`Self::run`] has ended, or was given up.
    pub fn finish(self) -> HopsMade {
        HopsMade {
            request: self.current.request,
            left_the_server: !self.was_refused,
            last_redirect: self.last_redirect,
            warnings: self.current.warnings,
        }
    }

    pub async fn run(&mut self) -> Result<Arrival, Notice> {
        loop {
            let head = self.send_signed_hop().await?;
            let mut response = self.response_of(&head);
            let Some(next) = self.current.next_hop(&head, self.hooks) else {
                self.current.warn_if_cached(&head);
                let handshake = self.handshake.take();
                return Ok(Arrival {
                    response,
                    head,
                    handshake,
                });
            };
            response.body.truncated = head.claimed_length() != Some(0);
            self.last_redirect = Some(response);

            self.check_redirect_count()?;
            self.hooks.check_access().await?;
            self.follow(next, &head)?;
        }
    }

    fn check_redirect_count(&self) -> Result<(), Notice> {
        let most = self.current.request.settings.max_redirects;
        if self.redirects.len() >= most.into() {
            let message = format!("The server redirected more than {most} times.");
            return Err(Notice::new(Code::TooManyRedirects, message));
        }
        Ok(())
    }

    fn follow(&mut self, next: NextHop, head: &Head) -> Result<(), Notice> {
        self.redirects.push(Redirect {
            status: head.status().as_u16(),
            url: next.url.to_string(),
            headers: head.headers_as_received(),
        });
        self.current.turn_to(next.url, head.status(), self.hooks);
        let route = self.current.request.route();
        self.hooks.check_redirect(route, &next.location)
    }

    fn response_of(&self, head: &Head) -> Response {
        let mut response = Response::of_head(head);
        response.redirects = self.redirects.clone();
        if !self.current.request.hides_peer {
            response.peer = Some(head.peer());
        }
        response
    }

    /// Sends the hop, and sends it once more if the signer can answer the challenge of a 401.
    async fn send_signed_hop(&mut self) -> Result<Head, Notice> {
        let signature = self.sign(None)?;
        let head = self.send_hop(signature).await?;
        if head.status() != StatusCode::UNAUTHORIZED {
            return Ok(head);
        }
        let answer = self.sign(Some(head.headers()))?;
        if answer.headers.is_empty() {
            return Ok(head);
        }
        self.send_hop(answer).await
    }

    fn sign(&mut self, refusal: Option<&HeaderMap>) -> Result<HopChanges, Notice> {
        if !self.current.may_be_signed() {
            return Ok(HopChanges::default());
        }
        self.hooks.sign(self.current.request.signable(), refusal)
    }

    async fn send_hop(&mut self, signature: HopChanges) -> Result<Head, Notice> {
        let request = &self.current.request;
        let mut headers = request.headers.clone();
        headers.extend(signature.headers);
        self.hooks
            .add_cookies(&request.url, request.via(), &mut headers);

        let mut spellings = Cow::Borrowed(&request.spellings[..]);
        let mut version = request.settings.http_version;
        if request.is_websocket() {
            self.handshake = Some(Handshake::begin(&mut headers, spellings.to_mut()));
            version = HttpVersion::Http1;
        }

        let hop = Hop {
            method: &request.method,
            url: signature.url.as_ref().unwrap_or(&request.url),
            headers,
            spellings: &spellings,
            body: signature.body.as_ref().unwrap_or(&request.body),
            identity: request.identity.as_ref(),
            verify_tls: request.settings.verify_tls,
            version,
            connector: request.connector.as_deref(),
        };
        let head = self.transport.hop(hop).await.inspect_err(|error| {
            let is_refusal = matches!(error.code, Code::EgressDenied | Code::NotConnected);
            self.was_refused = is_refusal && !self.has_had_answer;
        })?;
        self.has_had_answer = true;

        for value in head.headers().get_all(header::SET_COOKIE) {
            let set_cookie = header_text(value.as_bytes());
            self.hooks.keep_cookie(&request.url, &set_cookie);
        }
        Ok(head)
    }
}
