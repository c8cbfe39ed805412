//! Sends a plan, following redirects hop by hop so that no secret goes along to another origin.

use std::time::Duration;

use http::{Method, StatusCode, header};
use url::Url;

use super::{
    Transport,
    plan::Plan,
    response::Response,
    transport::{Head, Hop},
};
use crate::model::{Code, Notice, Redirect};

/// What happened on the wire, unredacted.
pub(super) struct Exchange {
    pub result: Result<Response, Notice>,
    /// Whether anything left the server.
    pub started: bool,
    pub warnings: Vec<Notice>,
}

struct Journey<'a> {
    transport: &'a Transport,
    /// The next hop.
    plan: Plan,
    home: url::Origin,
    redirects: Vec<Redirect>,
    warnings: Vec<Notice>,
}

/// `margin` is how far past the size limit to read, for the redactor.
pub(super) async fn send(transport: &Transport, plan: Plan, margin: usize) -> Exchange {
    let limit = plan.settings.timeout_ms;
    let mut journey = Journey { transport, home: plan.url.origin(), plan, redirects: Vec::new(), warnings: Vec::new() };
    let result = tokio::time::timeout(Duration::from_millis(limit.into()), journey.travel(margin)).await;
    let late = |_| Err(Notice::new(Code::Timeout, format!("The whole response did not arrive within {limit} ms.")));
    let result = result.unwrap_or_else(late);
    let refused = result.as_ref().is_err_and(|error| error.code == Code::EgressDenied);
    Exchange { result, started: !(refused && journey.redirects.is_empty()), warnings: journey.warnings }
}

impl Journey<'_> {
    async fn travel(&mut self, margin: usize) -> Result<Response, Notice> {
        loop {
            let head = self.hop().await?;
            let Some(next) = self.destination(&head) else {
                let mut response = Response::read(head, self.transport.max_response(), margin).await?;
                response.redirects = std::mem::take(&mut self.redirects);
                return Ok(response);
            };
            let most = self.plan.settings.max_redirects;
            if self.redirects.len() >= most.into() {
                return Err(Notice::new(
                    Code::TooManyRedirects,
                    format!("The server redirected more than {most} times."),
                ));
            }
            self.follow(head.status(), next);
        }
    }

    async fn hop(&mut self) -> Result<Head, Notice> {
        let Plan { method, url, headers, body, settings, .. } = &self.plan;
        let headers = headers.iter().map(|header| (header.name.clone(), header.value.clone())).collect();
        let hop = Hop {
            method: method.clone(),
            url: url.clone(),
            headers,
            body: body.clone(),
            verify_tls: settings.verify_tls,
        };
        self.transport.hop(hop).await
    }

    /// Where a redirect leads, if it is one to follow.
    fn destination(&mut self, head: &Head) -> Option<Url> {
        let follows = self.plan.settings.follow_redirects && matches!(head.status().as_u16(), 301..=303 | 307 | 308);
        let location = String::from_utf8_lossy(head.headers().get(header::LOCATION).filter(|_| follows)?.as_bytes());
        let next = self.plan.url.join(&location).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let reason = match next {
            None => "it does not lead to a valid http or https URL",
            Some(url) if url.origin() != self.home && self.plan.body_is_private && !self.becomes_get(head.status()) => {
                "it would send a body that holds a secret to another origin"
            }
            Some(mut url) => {
                // The HTTP library would turn these into a second Authorization header.
                let _ = (url.set_username(""), url.set_password(None));
                url.set_fragment(None);
                return Some(url);
            }
        };
        self.warnings.push(Notice::new(Code::RedirectNotFollowed, format!("The redirect was not followed: {reason}.")));
        None
    }

    fn becomes_get(&self, status: StatusCode) -> bool {
        match status.as_u16() {
            301 | 302 => self.plan.method == Method::POST,
            303 => self.plan.method != Method::HEAD,
            _ => false,
        }
    }

    fn follow(&mut self, status: StatusCode, next: Url) {
        if self.becomes_get(status) {
            (self.plan.method, self.plan.body, self.plan.body_is_private) = (Method::GET, Default::default(), false);
            self.plan.headers.retain(|header| !header.name.as_str().starts_with("content-"));
        }
        if next.origin() != self.plan.url.origin() {
            // Removed for good: a later hop back to the first origin is the other origin's choice of URL.
            let local = [header::REFERER, header::HOST, header::AUTHORIZATION, header::COOKIE];
            self.plan.headers.retain(|header| !header.private && !local.contains(&header.name));
        }
        self.redirects.push(Redirect { status: status.as_u16(), url: next.to_string() });
        self.plan.url = next;
    }
}
