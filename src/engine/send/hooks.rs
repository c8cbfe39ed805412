//! What a session does at each hop of a request: signing, cookies, and the rule for redirects.

use std::sync::Arc;

use http::{HeaderMap, HeaderValue, header};
use url::Url;

use crate::{
    engine::{
        auth::Signer,
        http::{HopHooks, Signable},
        redact::BoundMask,
        secrets::{Route, Secret},
        variables::{Author, CookieJar, ExecutionVariables, is_typed_cookie},
    },
    model::{Notice, Settings},
};

pub struct SessionHooks<'a> {
    signer: Option<Signer>,
    /// The Authorization headers that were computed on the way.
    signatures: Vec<Secret>,
    /// `None` if the request does not use cookies.
    jar: Option<CookieJar<'a>>,
    bound: Arc<BoundMask>,
}

impl<'a> SessionHooks<'a> {
    pub fn new(
        signer: Option<Signer>,
        settings: Settings,
        variables: &'a mut ExecutionVariables,
    ) -> Self {
        Self {
            signer,
            signatures: Vec::new(),
            bound: variables.secrets.bound_mask().clone(),
            jar: settings.use_cookies.then(|| variables.cookie_jar()),
        }
    }

    pub fn into_signatures(self) -> Vec<Secret> {
        self.signatures
    }
}

impl HopHooks for SessionHooks<'_> {
    fn sign(&mut self, hop: Signable, refusal: Option<&HeaderMap>) -> Result<HeaderMap, Notice> {
        let headers = match (&self.signer, refusal) {
            (None, _) => HeaderMap::new(),
            (Some(signer), None) => signer.sign(hop)?,
            (Some(signer), Some(challenge)) => signer.answer(hop, challenge)?,
        };
        if let Some(value) = headers.get(header::AUTHORIZATION) {
            self.signatures.push(text_of(value).into());
        }
        Ok(headers)
    }

    /// Joins the jar's cookies to any that were typed.
    fn add_cookies(&self, url: &Url, headers: &mut HeaderMap) {
        let stored = self
            .jar
            .as_ref()
            .map(|jar| jar.matching(url))
            .unwrap_or_default();
        if stored.is_empty() {
            return;
        }
        let mut pairs: Vec<_> = headers
            .get_all(header::COOKIE)
            .iter()
            .map(text_of)
            .collect();
        let typed = pairs.join("; ");
        for cookie in stored {
            if !is_typed_cookie(&typed, cookie.name()) {
                pairs.push(format!("{}={}", cookie.name(), cookie.value()));
            }
        }
        if let Ok(mut value) = HeaderValue::from_bytes(pairs.join("; ").as_bytes()) {
            value.set_sensitive(true);
            headers.insert(header::COOKIE, value);
        }
    }

    fn keep_cookie(&mut self, url: &Url, set_cookie: &str) {
        if let Some(jar) = &mut self.jar {
            // A cookie goes to any port of its host and scripts can read it, so it must not hold a
            // bound secret.
            jar.store(url, &self.bound.mask_text(set_cookie), Author::Response);
        }
    }

    fn check_redirect(&self, route: Route, location: &str) -> Result<(), Notice> {
        self.bound.check_redirect(route, location)
    }
}

fn text_of(value: &HeaderValue) -> String {
    String::from_utf8_lossy(value.as_bytes()).into_owned()
}
