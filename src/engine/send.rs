//! Sends a plan, following redirects hop by hop so that no secret goes along to another origin.

use std::time::{Duration, Instant};

use http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use url::Url;

use super::{
    Secret, Transport,
    bound::Bound,
    cookies::{self, Jar},
    plan::Plan,
    response::Response,
    transport::{Head, Hop},
};
use crate::model::{Code, Notice, Redirect};

/// What goes along with a plan.
#[derive(Default)]
pub(super) struct Escort<'a> {
    /// How far past the size limit to read, for the redactor.
    pub margin: usize,
    pub jar: Option<Jar<'a>>,
    pub bound: Option<&'a Bound>,
}

/// What happened on the wire, unredacted.
pub(super) struct Exchange {
    pub result: Result<Response, Notice>,
    /// Whether anything left the server.
    pub started: bool,
    pub duration: Duration,
    /// The Authorization headers that were computed on the way.
    pub signatures: Vec<Secret>,
    pub warnings: Vec<Notice>,
}

struct Journey<'a> {
    transport: &'a Transport,
    escort: Escort<'a>,
    /// The next hop.
    plan: Plan,
    home: url::Origin,
    redirects: Vec<Redirect>,
    signatures: Vec<Secret>,
    warnings: Vec<Notice>,
}

pub(super) async fn send(transport: &Transport, plan: Plan, escort: Escort<'_>) -> Exchange {
    let (limit, start, home) = (plan.settings.timeout_ms, Instant::now(), plan.url.origin());
    let mut journey = Journey {
        transport,
        escort,
        home,
        plan,
        redirects: Vec::new(),
        signatures: Vec::new(),
        warnings: Vec::new(),
    };
    let result = tokio::time::timeout(Duration::from_millis(limit.into()), journey.travel()).await;
    let late = |_| {
        Err(Notice::new(
            Code::Timeout,
            format!("The whole response did not arrive within {limit} ms."),
        ))
    };
    let (
        Journey {
            redirects,
            signatures,
            warnings,
            ..
        },
        duration,
    ) = (journey, start.elapsed());
    let result = result.unwrap_or_else(late);
    let started = !(redirects.is_empty()
        && result
            .as_ref()
            .is_err_and(|error| error.code == Code::EgressDenied));
    Exchange {
        result: result.map(|response| Response {
            redirects,
            duration,
            ..response
        }),
        started,
        duration,
        signatures,
        warnings,
    }
}

impl Journey<'_> {
    async fn travel(&mut self) -> Result<Response, Notice> {
        loop {
            let mut head = self.hop(self.sign(None)?).await?;
            if head.status() == StatusCode::UNAUTHORIZED {
                let answer = self.sign(Some(head.headers()))?;
                if !answer.is_empty() {
                    head = self.hop(answer).await?;
                }
            }
            let Some((next, location)) = self.destination(&head) else {
                return Response::read(head, self.transport.max_response(), self.escort.margin)
                    .await;
            };
            let most = self.plan.settings.max_redirects;
            if self.redirects.len() >= most.into() {
                return Err(Notice::new(
                    Code::TooManyRedirects,
                    format!("The server redirected more than {most} times."),
                ));
            }
            self.follow(head.status(), next);
            if let Some(bound) = self.escort.bound {
                bound.check_redirect(self.plan.route(&self.plan.url), &location)?;
            }
        }
    }

    fn sign(&self, refusal: Option<&HeaderMap>) -> Result<HeaderMap, Notice> {
        let Some(signer) = &self.plan.signer else {
            return Ok(HeaderMap::new());
        };
        let headers = self.plan.header_map();
        let request = self.plan.signable(&headers);
        let signature = match refusal {
            Some(challenge_headers) => signer.answer(request, challenge_headers)?,
            None => signer.sign(request)?,
        };
        Ok(signature)
    }

    async fn hop(&mut self, signature: HeaderMap) -> Result<Head, Notice> {
        let Plan {
            method,
            url,
            body,
            identity,
            settings,
            ..
        } = &self.plan;
        let mut headers = self.plan.header_map();
        for (name, value) in &signature {
            if name == header::AUTHORIZATION {
                self.signatures.push(
                    String::from_utf8_lossy(value.as_bytes())
                        .into_owned()
                        .into(),
                );
            }
            headers.insert(name, value.clone());
        }
        if let Some(jar) = &self.escort.jar {
            add_cookies(&mut headers, jar, url);
        }
        let (identity, verify_tls) = (identity.as_ref(), settings.verify_tls);
        let head = self
            .transport
            .hop(Hop {
                method: method.clone(),
                url: url.clone(),
                headers,
                body: body.clone(),
                identity,
                verify_tls,
            })
            .await?;
        if let Some(jar) = &mut self.escort.jar {
            for value in head.headers().get_all(header::SET_COOKIE) {
                // A cookie goes to any port of its host and scripts can read it, so it must not hold a bound secret.
                let text = String::from_utf8_lossy(value.as_bytes());
                jar.store(
                    url,
                    &self
                        .escort
                        .bound
                        .map_or(text.clone(), |bound| bound.mask_text(&text).into()),
                );
            }
        }
        Ok(head)
    }

    /// Where a redirect leads, if it is one to follow, and its `Location` as it came.
    fn destination(&mut self, head: &Head) -> Option<(Url, String)> {
        let follows = self.plan.settings.follow_redirects
            && matches!(head.status().as_u16(), 301..=303 | 307 | 308);
        let location = String::from_utf8_lossy(
            head.headers()
                .get(header::LOCATION)
                .filter(|_| follows)?
                .as_bytes(),
        );
        let next = self
            .plan
            .url
            .join(&location)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let reason = match next {
            None => "it does not lead to a valid http or https URL",
            Some(url)
                if url.origin() != self.home
                    && self.plan.body_is_private
                    && !self.becomes_get(head.status()) =>
            {
                "it would send a body that holds a secret to another origin"
            }
            Some(mut url) => {
                // The HTTP library would turn these into a second Authorization header.
                let _ = (url.set_username(""), url.set_password(None));
                url.set_fragment(None);
                return Some((url, location.into_owned()));
            }
        };
        self.warnings.push(Notice::new(
            Code::RedirectNotFollowed,
            format!("The redirect was not followed: {reason}."),
        ));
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
            (self.plan.method, self.plan.body, self.plan.body_is_private) =
                (Method::GET, Default::default(), false);
            self.plan
                .headers
                .retain(|header| !header.name.as_str().starts_with("content-"));
        }
        if next.origin() != self.plan.url.origin() {
            // Removed for good: a later hop back to the first origin is the other origin's choice of URL.
            let local = [
                header::REFERER,
                header::HOST,
                header::AUTHORIZATION,
                header::COOKIE,
            ];
            self.plan
                .headers
                .retain(|header| !header.private && !local.contains(&header.name));
            (self.plan.signer, self.plan.identity) = (None, None);
        }
        self.redirects.push(Redirect {
            status: status.as_u16(),
            url: next.to_string(),
        });
        self.plan.url = next;
    }
}

fn add_cookies(headers: &mut HeaderMap, jar: &Jar, url: &Url) {
    let stored = jar.matching(url);
    if stored.is_empty() {
        return;
    }
    let mut pairs: Vec<_> = headers
        .get_all(header::COOKIE)
        .iter()
        .map(|it| String::from_utf8_lossy(it.as_bytes()).into_owned())
        .collect();
    let typed = pairs.join("; ");
    pairs.extend(
        stored
            .iter()
            .filter(|it| !cookies::is_typed(&typed, it.name()))
            .map(|it| format!("{}={}", it.name(), it.value())),
    );
    if let Ok(mut value) = HeaderValue::from_bytes(pairs.join("; ").as_bytes()) {
        value.set_sensitive(true);
        headers.insert(header::COOKIE, value);
    }
}
