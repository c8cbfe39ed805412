//! Sends a request and follows its redirects hop by hop, so that no secret goes to another origin.

use std::{pin::pin, time::Duration};

use futures_util::future::BoxFuture;
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use url::Url;

use super::{Head, Hop, Outgoing, Response, Signable, Transport};
use crate::{
    engine::secrets::Route,
    load::Stopwatch,
    model::{Code, Notice, Redirect},
};

/// These never go to another origin, whatever they hold.
const HEADERS_OF_ONE_ORIGIN: [HeaderName; 4] = [
    header::REFERER,
    header::HOST,
    header::AUTHORIZATION,
    header::COOKIE,
];

/// What the sender of a request does at each hop. By default it does nothing.
pub trait HopHooks: Send {
    /// The headers that sign a hop. `refusal` holds the headers of a 401 that the same hop just had.
    fn sign(&mut self, _hop: Signable, _refusal: Option<&HeaderMap>) -> Result<HeaderMap, Notice> {
        Ok(HeaderMap::new())
    }

    fn add_cookies(&self, _url: &Url, _headers: &mut HeaderMap) {}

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

struct NoHooks;

impl HopHooks for NoHooks {}

/// What happened on the wire, unredacted.
pub struct Transfer {
    pub response: Result<Response, Notice>,
    /// False only if the egress rules refused the first hop.
    pub left_the_server: bool,
    pub duration: Duration,
    pub warnings: Vec<Notice>,
}

/// `margin` is how far past the size limit to read, so that a secret across the limit is seen whole.
pub async fn send(
    transport: &Transport,
    request: Outgoing,
    margin: usize,
    hooks: &mut dyn HopHooks,
) -> Transfer {
    let timeout_ms = request.settings.timeout_ms;
    let stopwatch = Stopwatch::start();
    let mut redirect_loop = RedirectLoop {
        transport,
        hooks,
        first_origin: request.url.origin(),
        has_left_first_origin: false,
        request,
        redirects: Vec::new(),
        warnings: Vec::new(),
    };

    let timeout = Duration::from_millis(timeout_ms.into());
    let in_time = stopwatch
        .within(timeout, pin!(redirect_loop.run(margin)))
        .await;
    let mut response = in_time.unwrap_or_else(|| {
        let message = format!("The whole response did not arrive within {timeout_ms} ms.");
        Err(Notice::new(Code::Timeout, message))
    });
    let duration = stopwatch.elapsed();

    let was_denied = matches!(&response, Err(error) if error.code == Code::EgressDenied);
    let left_the_server = !was_denied || !redirect_loop.redirects.is_empty();
    if let Ok(response) = &mut response {
        response.redirects = redirect_loop.redirects;
        response.duration = duration;
    }
    Transfer {
        response,
        left_the_server,
        duration,
        warnings: redirect_loop.warnings,
    }
}

/// Sends a call that the server makes for itself. Its response is never shown.
pub async fn send_own_call(transport: &Transport, request: Outgoing) -> Transfer {
    send(transport, request, 0, &mut NoHooks).await
}

struct RedirectLoop<'a> {
    transport: &'a Transport,
    hooks: &'a mut dyn HopHooks,
    /// The next hop.
    request: Outgoing,
    first_origin: url::Origin,
    /// It stays set: a later hop back to the first origin is the other origin's choice of URL.
    has_left_first_origin: bool,
    redirects: Vec<Redirect>,
    warnings: Vec<Notice>,
}

struct NextHop {
    url: Url,
    /// The `Location` header as it came.
    location: String,
}

impl RedirectLoop<'_> {
    async fn run(&mut self, margin: usize) -> Result<Response, Notice> {
        loop {
            let head = self.send_signed_hop().await?;
            let Some(next) = self.next_hop(&head) else {
                return Response::read(head, self.transport.max_response(), margin).await;
            };

            let most = self.request.settings.max_redirects;
            if self.redirects.len() >= most.into() {
                let message = format!("The server redirected more than {most} times.");
                return Err(Notice::new(Code::TooManyRedirects, message));
            }
            self.hooks.check_access().await?;
            self.turn_to(next.url, head.status());
            self.hooks
                .check_redirect(self.request.route(), &next.location)?;
        }
    }

    /// Sends the hop, and sends it once more if the signer can answer the challenge of a 401.
    async fn send_signed_hop(&mut self) -> Result<Head, Notice> {
        let signature = self.sign(None)?;
        let head = self.send_hop(signature).await?;
        if head.status() != StatusCode::UNAUTHORIZED {
            return Ok(head);
        }
        let answer = self.sign(Some(head.headers()))?;
        if answer.is_empty() {
            return Ok(head);
        }
        self.send_hop(answer).await
    }

    fn sign(&mut self, refusal: Option<&HeaderMap>) -> Result<HeaderMap, Notice> {
        if self.has_left_first_origin {
            return Ok(HeaderMap::new());
        }
        self.hooks.sign(self.request.signable(), refusal)
    }

    async fn send_hop(&mut self, signature: HeaderMap) -> Result<Head, Notice> {
        let request = &self.request;
        let mut headers = request.headers.clone();
        headers.extend(signature);
        self.hooks.add_cookies(&request.url, &mut headers);

        let hop = Hop {
            method: request.method.clone(),
            url: request.url.clone(),
            headers,
            body: request.body.clone(),
            identity: request.identity.as_ref(),
            verify_tls: request.settings.verify_tls,
        };
        let head = self.transport.hop(hop).await?;

        for value in head.headers().get_all(header::SET_COOKIE) {
            let set_cookie = String::from_utf8_lossy(value.as_bytes());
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
        let location = String::from_utf8_lossy(location.as_bytes()).into_owned();

        let joined = self.request.url.join(&location).ok();
        let Some(mut url) = joined.filter(|url| matches!(url.scheme(), "http" | "https")) else {
            self.warn_not_followed("it does not lead to a valid http or https URL");
            return None;
        };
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
        match status.as_u16() {
            301 | 302 => self.request.method == Method::POST,
            303 => self.request.method != Method::HEAD,
            _ => false,
        }
    }

    /// Changes the request into the one that the redirect asks for.
    fn turn_to(&mut self, url: Url, status: StatusCode) {
        if self.becomes_get(status) {
            self.request.method = Method::GET;
            self.request.body.clear();
            self.request.body_holds_secret = false;
            let is_of_body = |name: &HeaderName| name.as_str().starts_with("content-");
            keep_headers(&mut self.request.headers, |name, _| !is_of_body(name));
        }
        if url.origin() != self.request.url.origin() {
            self.has_left_first_origin = true;
            self.request.identity = None;
            keep_headers(&mut self.request.headers, |name, value| {
                let is_secret = value.is_sensitive() || self.hooks.holds_secret(value.as_bytes());
                !is_secret && !HEADERS_OF_ONE_ORIGIN.contains(name)
            });
        }
        self.redirects.push(Redirect {
            status: status.as_u16(),
            url: url.to_string(),
        });
        self.request.url = url;
    }
}

fn keep_headers(headers: &mut HeaderMap, keep: impl Fn(&HeaderName, &HeaderValue) -> bool) {
    let mut kept = HeaderMap::new();
    for (name, value) in headers.iter() {
        if keep(name, value) {
            kept.append(name, value.clone());
        }
    }
    *headers = kept;
}
