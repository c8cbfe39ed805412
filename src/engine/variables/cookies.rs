//! The cookie jar of one member under two environments. Each cookie is an output of its own, so that
//! executions that overlap do not undo each other's changes.

use std::cmp::Reverse;

use cookie_store::{Cookie, CookieExpiration};
use url::Url;

use super::{Author, NewOutput, Variables, set_cookie::parse_set_cookie};
use crate::model::{
    Binding, DateTime, Environments, Output, OutputKind, OutputOptions, Uuid, Via, json,
};

/// Twice what RFC 6265 asks a client to keep.
const LARGEST_COOKIE: usize = 8192;

pub struct StoredCookie {
    pub cookie: Cookie<'static>,
    /// A script set it after it had read a caller's value.
    pub from_caller: bool,
    /// It was set in answer to a bound secret, and so may stand for that secret.
    came_of_bound_secret: bool,
}

impl StoredCookie {
    /// Whoever runs a connector can read plain traffic.
    fn may_go(&self, url: &Url, via: Via) -> bool {
        !self.came_of_bound_secret || via == Via::Server || url.scheme() == "https"
    }

    pub fn name(&self) -> &str {
        self.cookie.name()
    }

    pub fn value(&self) -> &str {
        self.cookie.value()
    }

    pub fn domain(&self) -> String {
        self.cookie.domain.as_cow().unwrap_or_default().into_owned()
    }

    pub fn path(&self) -> &str {
        &self.cookie.path
    }

    pub fn is_secure(&self) -> bool {
        self.cookie.secure() == Some(true)
    }

    pub fn is_http_only(&self) -> bool {
        self.cookie.http_only() == Some(true)
    }

    pub fn expires_at(&self) -> Option<DateTime> {
        match self.cookie.expires {
            CookieExpiration::AtUtc(time) => DateTime::from_timestamp(time.unix_timestamp(), 0),
            CookieExpiration::SessionEnd => None,
        }
    }
}

/// Whether a typed `Cookie` header has this name, in which case it wins over the jar.
pub fn is_typed_cookie(header: &str, name: &str) -> bool {
    let mut typed_names = header.split(';').filter_map(|pair| pair.split('=').next());
    typed_names.any(|typed| typed.trim() == name)
}

impl Variables {
    pub(super) fn open_cookie(&self, output: &Output) -> Option<StoredCookie> {
        Some(StoredCookie {
            cookie: self.keyring.open_json(output)?,
            from_caller: output.options.from_caller,
            came_of_bound_secret: !output.options.bindings.is_empty(),
        })
    }

    /// The cookies that have not expired, oldest first.
    pub fn cookies(&self, environments: Environments) -> Vec<StoredCookie> {
        let mut outputs: Vec<_> = self
            .outputs
            .under(environments, OutputKind::Cookie)
            .collect();
        outputs.sort_by_key(|output| output.id);
        let cookies = outputs
            .into_iter()
            .filter_map(|output| self.open_cookie(output));
        cookies
            .filter(|stored| !stored.cookie.is_expired())
            .collect()
    }

    /// The cookies that match a URL, longer paths first.
    fn cookies_for(&self, environments: Environments, url: &Url) -> Vec<StoredCookie> {
        let mut cookies = self.cookies(environments);
        cookies.retain(|stored| stored.cookie.matches(url));
        cookies.sort_by_key(|stored| Reverse(stored.path().len()));
        cookies
    }

    /// Those of them that may take this way.
    pub fn cookies_to_send(
        &self,
        environments: Environments,
        url: &Url,
        via: Via,
    ) -> Vec<StoredCookie> {
        let mut cookies = self.cookies_for(environments, url);
        cookies.retain(|stored| stored.may_go(url, via));
        cookies
    }
}

pub struct CookieJar<'a> {
    pub variables: &'a mut Variables,
    pub environments: Environments,
}

impl CookieJar<'_> {
    pub fn matching(&self, url: &Url) -> Vec<StoredCookie> {
        self.variables.cookies_for(self.environments, url)
    }

    pub fn to_send(&self, url: &Url, via: Via) -> Vec<StoredCookie> {
        self.variables.cookies_to_send(self.environments, url, via)
    }

    /// Takes in one `Set-Cookie`. As in a browser, one that breaks the rules is dropped in silence.
    /// `carried` are the bindings of the secrets that it was set in answer to.
    pub fn store(&mut self, url: &Url, set_cookie: &str, author: Author, carried: &[Binding]) {
        if set_cookie.len() > LARGEST_COOKIE {
            return;
        }
        let Some(cookie) = parse_set_cookie(set_cookie, url) else {
            return;
        };
        let stored = StoredCookie {
            cookie,
            from_caller: author == Author::Caller,
            came_of_bound_secret: !carried.is_empty(),
        };
        if stored.cookie.is_expired() {
            return self.remove(&stored);
        }

        let output = NewOutput {
            environments: self.environments,
            value: json::text(&stored.cookie).into(),
            expires_at: stored.expires_at(),
            options: OutputOptions {
                from_caller: stored.from_caller,
                bindings: carried.to_vec(),
                ..OutputOptions::new(OutputKind::Cookie, self.output_name(&stored))
            },
        };
        // A jar that is full takes no more, as a browser's does.
        let _ = self.variables.outputs.put(&self.variables.keyring, output);
    }

    pub fn remove(&mut self, stored: &StoredCookie) {
        let name = self.output_name(stored);
        self.variables
            .outputs
            .remove(self.environments, OutputKind::Cookie, &name);
    }

    /// An output's name is stored in plain, and a cookie's may hold a secret, so this is a hash.
    fn output_name(&self, stored: &StoredCookie) -> String {
        let identity = json::text(&[stored.domain().as_str(), stored.path(), stored.name()]);
        self.variables.keyring.fingerprint(Uuid::nil(), &identity)
    }
}
