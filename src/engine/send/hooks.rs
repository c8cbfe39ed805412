//! What a session does at each hop of a request: signing, cookies, and the rule for redirects.

use std::sync::OnceLock;

use futures_util::future::BoxFuture;
use http::{HeaderMap, HeaderValue, header};
use url::Url;

use super::AccessCheck;
use crate::{
    engine::{
        auth::Signer,
        http::{HopChanges, HopHooks, Signable, sensitive_value},
        redact::{KnownSecrets, Mask, Pass},
        secrets::{Route, Secret},
        variables::{Author, CookieJar, ExecutionVariables, is_typed_cookie},
    },
    model::{Binding, Notice, Settings, Via},
};

pub struct SessionHooks<'a> {
    signer: Option<Signer>,
    /// Those of every secret that the request sends.
    bindings: &'a [Binding],
    /// `None` if the request does not use cookies.
    jar: Option<CookieJar<'a>>,
    secrets: &'a mut KnownSecrets,
    /// Built from `secrets` only if a redirect leads to another origin.
    mask: OnceLock<Mask>,
    access: Option<&'a dyn AccessCheck>,
}

impl<'a> SessionHooks<'a> {
    pub fn new(
        signer: Option<Signer>,
        bindings: &'a [Binding],
        settings: Settings,
        access: Option<&'a dyn AccessCheck>,
        variables: &'a mut ExecutionVariables,
    ) -> Self {
        let jar = CookieJar {
            variables: variables.session,
            environments: variables.viewpoint.environments,
        };
        Self {
            signer,
            bindings,
            jar: settings.use_cookies.then_some(jar),
            secrets: &mut variables.secrets,
            mask: OnceLock::new(),
            access,
        }
    }

    /// A signature is masked, and bound as the secrets that it was made with are. That holds from
    /// its own hop on, whose answer may repeat it in a cookie or a redirect.
    fn learn_signature(&mut self, signature: &Secret) {
        let text = signature.expose();
        self.secrets.add_credential(text);
        self.secrets.add_bound(text, self.bindings, Pass::SentToken);
        self.mask = OnceLock::new();
    }
}

impl HopHooks for SessionHooks<'_> {
    fn sign(&mut self, hop: Signable, refusal: Option<&HeaderMap>) -> Result<HopChanges, Notice> {
        let signature = match (&self.signer, refusal) {
            (None, _) => return Ok(HopChanges::default()),
            (Some(signer), None) => signer.sign(hop)?,
            (Some(signer), Some(challenge)) => signer.answer(hop, challenge)?,
        };
        for credential in &signature.credentials {
            self.learn_signature(credential);
        }
        Ok(signature.changes)
    }

    fn signs(&self) -> bool {
        self.signer.is_some()
    }

    /// Joins the jar's cookies to any that were typed.
    fn add_cookies(&self, url: &Url, via: Via, headers: &mut HeaderMap) {
        let Some(jar) = &self.jar else {
            return;
        };
        let stored = jar.to_send(url, via);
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
        if let Some(value) = sensitive_value(&pairs.join("; ")) {
            headers.insert(header::COOKIE, value);
        }
    }

    fn keep_cookie(&mut self, url: &Url, set_cookie: &str) {
        if let Some(jar) = &mut self.jar {
            // A cookie goes to any port of its host and scripts can read it, so it must not hold a
            // bound secret.
            let masked = self.secrets.bound_mask().mask_text(set_cookie);
            jar.store(url, &masked, Author::Response, self.secrets.carried());
        }
    }

    fn check_redirect(&self, route: Route, location: &str) -> Result<(), Notice> {
        self.secrets.bound_mask().check_redirect(route, location)
    }

    fn check_access(&mut self) -> BoxFuture<'_, Result<(), Notice>> {
        match self.access {
            Some(access) => access.check(),
            None => Box::pin(async { Ok(()) }),
        }
    }

    fn holds_secret(&self, bytes: &[u8]) -> bool {
        let mask = self.mask.get_or_init(|| self.secrets.mask());
        mask.secrecy_of(&String::from_utf8_lossy(bytes)).is_secret()
    }
}

fn text_of(value: &HeaderValue) -> String {
    String::from_utf8_lossy(value.as_bytes()).into_owned()
}
