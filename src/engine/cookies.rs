//! The cookie jar of one member under two environments. Each cookie is an output of its own, so that executions
//! that overlap do not undo each other's changes.

use cookie_store::{Cookie, CookieDomain, CookieExpiration};
use url::Url;

use super::{
    Engine, Keyring, Outputs, Session,
    definitions::Viewpoint,
    outputs::NewOutput,
    redact::Needles,
    resolve::{Resolver, View},
};
use crate::model::{CookieView, DateTime, Environments, MASK, Output, OutputKind, Uuid, json};

/// Twice what RFC 6265 asks a client to keep.
const LARGEST: usize = 8192;

pub(super) struct Jar<'a> {
    pub outputs: &'a mut Outputs,
    pub keyring: &'a Keyring,
    pub environments: Environments,
}

fn open(keyring: &Keyring, output: &Output) -> Option<Cookie<'static>> {
    serde_json::from_str(keyring.open(&output.value, output.id).ok()?.expose()).ok()
}

pub(super) fn all(
    outputs: &Outputs,
    keyring: &Keyring,
    environments: Environments,
) -> Vec<Cookie<'static>> {
    let mut rows: Vec<_> = outputs.under(environments, OutputKind::Cookie).collect();
    rows.sort_by_key(|output| output.id);
    rows.into_iter()
        .filter_map(|output| open(keyring, output))
        .filter(|cookie| !cookie.is_expired())
        .collect()
}

/// Those to send to a URL, longer paths first.
pub(super) fn matching(
    outputs: &Outputs,
    keyring: &Keyring,
    environments: Environments,
    url: &Url,
) -> Vec<Cookie<'static>> {
    let mut cookies = all(outputs, keyring, environments);
    cookies.retain(|cookie| cookie.matches(url));
    cookies.sort_by_key(|cookie| std::cmp::Reverse(cookie.path.len()));
    cookies
}

/// Whether a typed `Cookie` header has this name, in which case it wins over the jar.
pub(super) fn is_typed(header: &str, name: &str) -> bool {
    header.split(';').any(|pair| {
        pair.split('=')
            .next()
            .is_some_and(|typed| typed.trim() == name)
    })
}

pub(super) fn domain(cookie: &Cookie) -> String {
    cookie.domain.as_cow().unwrap_or_default().into_owned()
}

pub(super) fn expiry(cookie: &Cookie) -> Option<DateTime> {
    let CookieExpiration::AtUtc(time) = cookie.expires else {
        return None;
    };
    DateTime::from_timestamp(time.unix_timestamp(), 0)
}

impl Jar<'_> {
    pub fn matching(&self, url: &Url) -> Vec<Cookie<'static>> {
        matching(self.outputs, self.keyring, self.environments, url)
    }

    /// Takes in one `Set-Cookie`. As in a browser, one that breaks the rules is dropped in silence.
    pub fn store(&mut self, url: &Url, header: &str) {
        let Some(cookie) = Cookie::parse(header, url)
            .ok()
            .filter(|_| header.len() <= LARGEST)
        else {
            return;
        };
        if matches!(&cookie.domain, CookieDomain::Suffix(name) if !name.contains('.') && Some(name.as_str()) != url.host_str())
        {
            return;
        }
        let name = self.slot(&cookie);
        if cookie.is_expired() {
            return self
                .outputs
                .remove(self.environments, OutputKind::Cookie, &name);
        }
        let output = NewOutput::new(OutputKind::Cookie, name, json::text(&cookie).into());
        self.outputs.put(
            self.keyring,
            self.environments,
            NewOutput {
                expires_at: expiry(&cookie),
                ..output
            },
        );
    }

    pub fn remove(&mut self, cookie: &Cookie) {
        self.outputs
            .remove(self.environments, OutputKind::Cookie, &self.slot(cookie));
    }

    fn slot(&self, cookie: &Cookie) -> String {
        self.keyring.fingerprint(
            Uuid::nil(),
            &json::text(&(domain(cookie), &*cookie.path, cookie.name())),
        )
    }
}

impl Engine {
    pub fn list_cookies(&self, session: &Session) -> Vec<CookieView> {
        let mut finders = std::collections::HashMap::new();
        let view = |output: &Output| {
            let cookie = open(&self.keyring, output)?;
            // A target chooses a cookie's name and path, and its host may have come from a secret.
            let finder = finders.entry(output.environments).or_insert_with(|| {
                let mut definitions =
                    session.definitions(&self.keyring, &Viewpoint::project(output.environments));
                Needles::of(&Resolver::new(&mut definitions, session.draws())).build()
            });
            let shown = |text: &str| finder.redact(text, View::Reply);
            Some(CookieView {
                id: output.id,
                name: shown(cookie.name()),
                value: MASK,
                domain: shown(&domain(&cookie)),
                path: shown(&cookie.path),
                secure: cookie.secure() == Some(true),
                http_only: cookie.http_only() == Some(true),
                environments: output.environments,
                expires_at: output.expires_at,
            })
        };
        let mut views: Vec<_> = session
            .outputs
            .live(OutputKind::Cookie)
            .filter_map(view)
            .collect();
        views.sort_by(|a, b| (&a.domain, &a.name).cmp(&(&b.domain, &b.name)));
        views
    }
}
