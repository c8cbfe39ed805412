//! Sends a request and follows its redirects hop by hop, so that no secret goes to another origin.

use std::borrow::Cow;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use url::Url;

use super::{
    Head, Hop, Outgoing, Response, Signable, Transport, socket::Handshake, transport::header_text,
};
use crate::{
    engine::secrets::Route,
    model::{Code, HttpVersion, Notice, Redirect, RedirectMethod, Via},
};

/// These never go to another origin, whatever they hold.
const HEADERS_OF_ONE_ORIGIN: [HeaderName; 4] = [
    header::REFERER,
    header::HOST,
    header::AUTHORIZATION,
    header::COOKIE,
];

/// What signing changes in one hop. The next hop starts from the unsigned request again.
#[derive(Default)]
pub struct HopChanges {
    /// These are added.
    pub headers: HeaderMap,
    /// The same URL with another query.
    pub url: Option<Url>,
    pub body: Option<Bytes>,
}

impl From<HeaderMap> for HopChanges {
    fn from(headers: HeaderMap) -> Self {
        Self {
            headers,
            ..Self::default()
        }
    }
}

/// What the sender of a request does at each hop. By default it does nothing.
pub trait HopHooks: Send {
    /// What signs a hop. `refusal` holds the headers of a 401 that the same hop just had.
    fn sign(&mut self, _hop: Signable, _refusal: Option<&HeaderMap>) -> Result<HopChanges, Notice> {
        Ok(HopChanges::default())
    }

    fn signs(&self) -> bool {
        false
    }

    fn add_cookies(&self, _url: &Url, _via: Via, _headers: &mut HeaderMap) {}

    fn keep_cookie(&mut self, _url: &Url, _set_cookie: &str) {}

    /// May refuse a redirect. `location` is the header as it came.
    fn check_redirect(&self, _route: Route, _location: &str) -> Result<(), Notice> {
        Ok(())
    }

    /// May end the transfer before a redirect is followed.
    fn check_access(&mut self) -> BoxFuture<'_, Result<(), Notice>> {
        Box::pin(async { Ok(()) })
    }

    /// Whether a secret is in bytes that carry no mark of one, as when a script has pasted it in.
    fn holds_secret(&self, _bytes: &[u8]) -> bool {
        false
    }
}

pub struct RedirectLoop<'a> {
    transport: &'a Transport,
    hooks: &'a mut dyn HopHooks,
    /// The next hop.
    request: Outgoing,
    first_origin: url::Origin,
    /// It stays set: a later hop back to the first origin is the other origin's choice of URL.
    has_left_first_origin: bool,
    /// That of the last hop, for a WebSocket.
    handshake: Option<Handshake>,
    has_had_answer: bool,
    was_refused: bool,
    redirects: Vec<Redirect>,
    last_redirect: Option<Response>,
    warnings: Vec<Notice>,
}

/// How far a request got, whether or not an answer came.
pub struct Sent {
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

struct NextHop {
    url: Url,
    /// The `Location` header as it came.
    location: String,
}

impl<'a> RedirectLoop<'a> {
    pub fn new(transport: &'a Transport, request: Outgoing, hooks: &'a mut dyn HopHooks) -> Self {
        Self {
            transport,
            hooks,
            first_origin: request.url.origin(),
            has_left_first_origin: false,
            request,
            handshake: None,
            has_had_answer: false,
            was_refused: false,
            redirects: Vec::new(),
            last_redirect: None,
            warnings: Vec::new(),
        }
    }

    /// For when [`Self::run`] has ended, or was given up.
    pub fn finish(self) -> Sent {
        Sent {
            request: self.request,
            left_the_server: !self.was_refused,
            last_redirect: self.last_redirect,
            warnings: self.warnings,
        }
    }

    pub async fn run(&mut self) -> Result<Arrival, Notice> {
        loop {
            let head = self.send_signed_hop().await?;
            let mut response = self.response_of(&head);
            let Some(next) = self.next_hop(&head) else {
                self.warn_if_cached(&head);
                let handshake = self.handshake.take();
                return Ok(Arrival {
                    response,
                    head,
                    handshake,
                });
            };
            response.body.truncated = head.claimed_length() != Some(0);
            self.last_redirect = Some(response);

            let most = self.request.settings.max_redirects;
            if self.redirects.len() >= most.into() {
                let message = format!("The server redirected more than {most} times.");
                return Err(Notice::new(Code::TooManyRedirects, message));
            }
            self.hooks.check_access().await?;
            self.turn_to(next.url, &head);
            self.hooks
                .check_redirect(self.request.route(), &next.location)?;
        }
    }

    fn response_of(&self, head: &Head) -> Response {
        let mut response = Response::of_head(head);
        response.redirects = self.redirects.clone();
        if !self.request.hides_peer {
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
        if self.has_left_first_origin {
            return Ok(HopChanges::default());
        }
        self.hooks.sign(self.request.signable(), refusal)
    }

    async fn send_hop(&mut self, signature: HopChanges) -> Result<Head, Notice> {
        let request = &self.request;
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

    /// Where the response redirects to, if it is a redirect to follow.
    fn next_hop(&mut self, head: &Head) -> Option<NextHop> {
        let is_redirect = matches!(head.status().as_u16(), 301..=303 | 307 | 308);
        if !is_redirect || !self.request.settings.follow_redirects {
            return None;
        }
        let location = head.headers().get(header::LOCATION)?;
        let location = header_text(location.as_bytes());

        let mut joined = self.request.url.join(&location).ok();
        if self.request.is_websocket() {
            joined = joined.map(with_http_scheme);
        }
        let Some(mut url) = joined.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            self.warn_not_followed("it does not lead to a valid http or https URL");
            return None;
        };
        if self.request.is_websocket() && url.origin() != self.first_origin {
            self.warn_not_followed("a WebSocket stays with the origin that it was opened to");
            return None;
        }
        let keeps_body = !self.becomes_get(head.status());
        if keeps_body && url.origin() != self.first_origin && self.body_holds_secret() {
            self.warn_not_followed("it would send a body that holds a secret to another origin");
            return None;
        }

        // The HTTP library would turn a user and password into a second Authorization header.
        let _ = url.set_username("");
        let _ = url.set_password(None);
        url.set_fragment(None);
        Some(NextHop { url, location })
    }

    fn body_holds_secret(&self) -> bool {
        self.request.body_holds_secret || self.hooks.holds_secret(&self.request.body)
    }

    fn warn_not_followed(&mut self, reason: &str) {
        let message = format!("The redirect was not followed: {reason}.");
        self.warnings
            .push(Notice::new(Code::RedirectNotFollowed, message));
    }

    fn becomes_get(&self, status: StatusCode) -> bool {
        let method = &self.request.method;
        let may_change = matches!(status.as_u16(), 301..=303) && method != Method::HEAD;
        match self.request.settings.redirect_method {
            RedirectMethod::Keep => false,
            RedirectMethod::Get => may_change,
            RedirectMethod::Browser => {
                may_change && (status == StatusCode::SEE_OTHER || method == Method::POST)
            }
        }
    }

    /// Changes the request into the one that the redirect asks for.
    fn turn_to(&mut self, url: Url, head: &Head) {
        if self.becomes_get(head.status()) {
            self.request.method = Method::GET;
            self.request.body.clear();
            self.request.body_holds_secret = false;
            let is_of_body = |name: &HeaderName| name.as_str().starts_with("content-");
            keep_headers(&mut self.request.headers, |name, _| !is_of_body(name));
        }
        if self.request.settings.referer_on_redirect {
            self.add_referer();
        }
        if url.origin() != self.request.url.origin() {
            self.leave_origin();
        }
        self.redirects.push(Redirect {
            status: head.status().as_u16(),
            url: url.to_string(),
            headers: head.headers_as_received(),
        });
        self.request.url = url;
    }

    /// Names the hop at hand to the next one.
    fn add_referer(&mut self) {
        let url = self.request.url.as_str();
        if self.hooks.holds_secret(url.as_bytes()) {
            let message = "The redirect adds no Referer header, since the URL holds a secret.";
            return self
                .warnings
                .push(Notice::new(Code::HeaderIgnored, message));
        }
        if let Ok(value) = HeaderValue::from_str(url) {
            self.request.headers.insert(header::REFERER, value);
        }
    }

    /// Postman asks caches for a fresh response, so only here can a test meet a stale one.
    fn warn_if_cached(&mut self, head: &Head) {
        let request = &self.request;
        let has_asked = request.headers.contains_key(header::CACHE_CONTROL);
        if request.settings.like_postman && !has_asked && head.headers().contains_key(header::AGE) {
            let message = "The response came from a cache. Postman sends `Cache-Control: no-cache`; \
            add that header if you need a fresh one.";
            self.warnings
                .push(Notice::new(Code::DiffersFromPostman, message));
        }
    }

    /// Drops all that is only for the origin at hand, and says what that was.
    fn leave_origin(&mut self) {
        let request = &mut self.request;
        let mut dropped = Vec::new();
        keep_headers(&mut request.headers, |name, value| {
            let is_secret = value.is_sensitive() || self.hooks.holds_secret(value.as_bytes());
            let is_dropped = is_secret || HEADERS_OF_ONE_ORIGIN.contains(name);
            if is_dropped {
                dropped.push(format!("the {} header", as_typed(name, &request.spellings)));
            }
            !is_dropped
        });
        dropped.dedup();

        if self.hooks.signs() && !self.has_left_first_origin {
            dropped.push("the auth's signature".to_owned());
        }
        if request.identity.take().is_some() {
            dropped.push("the client certificate".to_owned());
        }
        self.has_left_first_origin = true;

        if !dropped.is_empty() {
            let message = format!(
                "A redirect led to another origin, which gets no auth and no secret. Left out: {}.",
                dropped.join(", ")
            );
            self.warnings
                .push(Notice::new(Code::HeaderIgnored, message));
        }
    }
}

fn with_http_scheme(mut url: Url) -> Url {
    let _ = match url.scheme() {
        "ws" => url.set_scheme("http"),
        "wss" => url.set_scheme("https"),
        _ => Ok(()),
    };
    url
}

/// A name may hold a secret, which is found only in the spelling that it has.
fn as_typed<'a>(name: &'a HeaderName, spellings: &'a [String]) -> &'a str {
    let mut spellings = spellings.iter().map(String::as_str);
    let typed = spellings.find(|typed| typed.eq_ignore_ascii_case(name.as_str()));
    typed.unwrap_or(name.as_str())
}

fn keep_headers(headers: &mut HeaderMap, mut keep: impl FnMut(&HeaderName, &HeaderValue) -> bool) {
    let mut kept = HeaderMap::new();
    for (name, value) in headers.iter() {
        if keep(name, value) {
            kept.append(name, value.clone());
        }
    }
    *headers = kept;
}
