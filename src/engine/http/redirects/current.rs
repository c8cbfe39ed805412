//! The request of the hop at hand: which redirects it follows, and what it loses on the way.

use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use url::Url;

use crate::{
    engine::http::{Head, HopHooks, Outgoing, transport::header_text},
    model::{Code, Notice, RedirectMethod},
};

/// These never go to another origin, whatever they hold.
const HEADERS_OF_ONE_ORIGIN: [HeaderName; 4] = [
    header::REFERER,
    header::HOST,
    header::AUTHORIZATION,
    header::COOKIE,
];

pub struct CurrentHop {
    pub request: Outgoing,
    first_origin: url::Origin,
    /// It stays set: a later hop back to the first origin is the other origin's choice of URL.
    has_left_first_origin: bool,
    pub warnings: Vec<Notice>,
}

pub struct NextHop {
    pub url: Url,
    /// The `Location` header as it came.
    pub location: String,
}

impl CurrentHop {
    pub fn first(request: Outgoing) -> Self {
        Self {
            first_origin: request.url.origin(),
            has_left_first_origin: false,
            request,
            warnings: Vec::new(),
        }
    }

    pub fn may_be_signed(&self) -> bool {
        !self.has_left_first_origin
    }

    /// Where the response redirects to, if it is a redirect to follow.
    pub fn next_hop(&mut self, head: &Head, hooks: &dyn HopHooks) -> Option<NextHop> {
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
        let is_elsewhere = url.origin() != self.first_origin;
        if is_elsewhere && self.request.is_websocket() {
            self.warn_not_followed("a WebSocket stays with the origin that it was opened to");
            return None;
        }
        let keeps_body = !self.becomes_get(head.status());
        let body_holds_secret =
            || self.request.body_holds_secret || hooks.holds_secret(&self.request.body);
        if is_elsewhere && keeps_body && body_holds_secret() {
            self.warn_not_followed("it would send a body that holds a secret to another origin");
            return None;
        }

        // A user and password in a redirect are never sent.
        let _ = url.set_username("");
        let _ = url.set_password(None);
        url.set_fragment(None);
        Some(NextHop { url, location })
    }

    /// Changes the request into the one that the redirect asks for.
    pub fn turn_to(&mut self, url: Url, status: StatusCode, hooks: &dyn HopHooks) {
        if self.becomes_get(status) {
            self.request.method = Method::GET;
            self.request.body.clear();
            self.request.body_holds_secret = false;
            let is_of_body = |name: &HeaderName| name.as_str().starts_with("content-");
            keep_headers(&mut self.request.headers, |name, _| !is_of_body(name));
        }
        if self.request.settings.referer_on_redirect {
            self.add_referer(hooks);
        }
        if url.origin() != self.request.url.origin() {
            self.leave_origin(hooks);
        }
        self.request.url = url;
    }

    /// Postman asks caches for a fresh response, so only here can a test meet a stale one.
    pub fn warn_if_cached(&mut self, head: &Head) {
        let request = &self.request;
        let has_asked = request.headers.contains_key(header::CACHE_CONTROL);
        if request.settings.like_postman && !has_asked && head.headers().contains_key(header::AGE) {
            let message = "The response came from a cache. Postman sends \
                           `Cache-Control: no-cache`; add that header if you need a fresh one.";
            self.warn(Code::DiffersFromPostman, message);
        }
    }

    fn warn_not_followed(&mut self, reason: &str) {
        let message = format!("The redirect was not followed: {reason}.");
        self.warn(Code::RedirectNotFollowed, message);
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

    /// Names the hop at hand to the next one.
    fn add_referer(&mut self, hooks: &dyn HopHooks) {
        let url = self.request.url.as_str();
        if hooks.holds_secret(url.as_bytes()) {
            let message = "The redirect adds no Referer header, since the URL holds a secret.";
            return self.warn(Code::HeaderIgnored, message);
        }
        if let Ok(value) = HeaderValue::from_str(url) {
            self.request.headers.insert(header::REFERER, value);
        }
    }

    /// Drops all that is only for the origin at hand, and says what that was.
    fn leave_origin(&mut self, hooks: &dyn HopHooks) {
        let request = &mut self.request;
        let mut dropped = Vec::new();
        keep_headers(&mut request.headers, |name, value| {
            let is_secret = value.is_sensitive() || hooks.holds_secret(value.as_bytes());
            let is_dropped = is_secret || HEADERS_OF_ONE_ORIGIN.contains(name);
            if is_dropped {
                dropped.push(format!("the {} header", as_typed(name, &request.spellings)));
            }
            !is_dropped
        });
        dropped.dedup();

        if hooks.signs() && !self.has_left_first_origin {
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
            self.warn(Code::HeaderIgnored, message);
        }
    }

    fn warn(&mut self, code: Code, message: impl Into<String>) {
        self.warnings.push(Notice::new(code, message));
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
