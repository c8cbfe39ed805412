//! The calls to one store for one secret: their redirects and retries, and the credentials that they
//! carry.

use std::time::Duration;

use percent_encoding::{AsciiSet, utf8_percent_encode};
use serde::de::DeserializeOwned;
use url::Url;

use super::error::StoreError;
use crate::{
    engine::{
        http::{Outgoing, Response, Transport, find_header, send_own_call},
        redact::{KnownSecrets, View},
        secrets::{Secrecy, Secret},
        variables::Unavailable,
    },
    model::{SecretStore, percent},
};

const MOST_REDIRECTS: usize = 5;

/// The pause before each new try, while a store is busy.
const PAUSES: [Duration; 3] = [
    Duration::from_millis(150),
    Duration::from_millis(300),
    Duration::from_millis(600),
];
/// A store that asks for more patience than this is not tried again.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

const ENCODED_IN_PATH: &AsciiSet = &percent::RESERVED
    .remove(b'/')
    .remove(b'+')
    .remove(b'=')
    .remove(b'@')
    .remove(b':');

pub struct Connection<'a> {
    pub store: &'a SecretStore,
    transport: &'a Transport,
    /// The stored one, opened.
    credential: Secret,
    /// The server's own credentials and the tokens that have been in use.
    others: Vec<Secret>,
}

/// A call that can be made again, and to another address.
pub struct Call<Build> {
    pub url: String,
    /// Gives `None` if a credential does not fit in a header.
    pub build: Build,
    pub is_busy: fn(&Response) -> bool,
}

impl<'a> Connection<'a> {
    pub fn new(transport: &'a Transport, store: &'a SecretStore, credential: Secret) -> Self {
        Self {
            store,
            transport,
            credential,
            others: Vec::new(),
        }
    }

    pub fn service(&self) -> &'static str {
        self.store.kind.title()
    }

    pub fn credential(&self) -> &str {
        self.credential.expose().trim()
    }

    /// For a credential of two parts.
    pub fn credential_parts(&self) -> (&str, &str) {
        let credential = self.credential();
        credential.split_once('\n').unwrap_or((credential, ""))
    }

    /// No error of this connection will show it.
    pub fn hide(&mut self, secret: &Secret) {
        self.others.push(secret.clone());
    }

    pub fn masked(&self, error: &StoreError) -> Unavailable {
        let mut secrets = KnownSecrets::default();
        let (first, second) = self.credential_parts();
        let others = self.others.iter().map(Secret::expose);
        for text in others.chain([first, second]) {
            if !text.is_empty() {
                secrets.add_secret(text, Secrecy::Marked);
            }
        }

        let masked = secrets.mask().redact(&error.to_string(), View::Stored);
        let words: Vec<_> = masked.split_whitespace().collect();
        Unavailable(words.join(" ").trim_end_matches('.').to_owned())
    }

    pub async fn send<Build>(&self, call: Call<Build>) -> Result<Response, StoreError>
    where
        Build: Fn(Url) -> Option<Outgoing>,
    {
        for usual_pause in PAUSES {
            let response = self.follow_redirects(&call).await?;
            let pause = asked_pause(&response).max(usual_pause);
            if !(call.is_busy)(&response) || pause > LONGEST_PAUSE {
                return Ok(response);
            }
            tokio::time::sleep(pause).await;
        }
        self.follow_redirects(&call).await
    }

    /// A call is of no use without its credential, so a redirect takes all of it or is refused.
    async fn follow_redirects<Build>(&self, call: &Call<Build>) -> Result<Response, StoreError>
    where
        Build: Fn(Url) -> Option<Outgoing>,
    {
        let service = self.service();
        let invalid = || StoreError::InvalidConnection { service };
        let mut url = Url::parse(&call.url).map_err(|_| invalid())?;

        for _ in 0..=MOST_REDIRECTS {
            let request = (call.build)(url.clone()).ok_or_else(invalid)?;
            let sent = send_own_call(self.transport, request).await;
            let response = sent.response.map_err(|error| StoreError::Unreachable {
                service,
                cause: error.message,
            })?;

            let Some(next) = redirect_target(&url, &response) else {
                return Ok(response);
            };
            if !keeps_credential(&url, &next) {
                return Err(StoreError::UnsafeRedirect { service });
            }
            url = next;
        }
        Err(StoreError::TooManyRedirects { service })
    }
}

/// `path` is not encoded yet.
pub fn address(base: &str, path: &str) -> String {
    let path = utf8_percent_encode(path, ENCODED_IN_PATH);
    format!("{}/{path}", base.trim_end_matches('/'))
}

pub fn json_of<T: DeserializeOwned>(response: &Response) -> Option<T> {
    serde_json::from_slice(response.body.visible()).ok()
}

/// Whether the status says that the same call may work in a moment.
pub fn has_busy_status(response: &Response) -> bool {
    matches!(response.status, 429 | 502..=504)
}

fn asked_pause(response: &Response) -> Duration {
    let header = find_header(&response.headers, "Retry-After");
    let seconds = header.and_then(|text| text.trim().parse().ok());
    Duration::from_secs(seconds.unwrap_or(0))
}

fn redirect_target(from: &Url, response: &Response) -> Option<Url> {
    if !matches!(response.status, 301 | 302 | 307 | 308) {
        return None;
    }
    let location = find_header(&response.headers, "Location")?;
    let mut target = from.join(location).ok()?;
    target.set_username("").ok()?;
    target.set_password(None).ok()?;
    target.set_fragment(None);
    Some(target)
}

/// A store's certificate is always verified, so a redirect that came over TLS is the store's own
/// word. Anyone on the way could have written one that came without.
fn keeps_credential(from: &Url, to: &Url) -> bool {
    match (from.scheme(), to.scheme()) {
        ("https", "https") => true,
        ("http", "http" | "https") => from.host() == to.host(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_kept(from: &str, to: &str) -> bool {
        keeps_credential(&from.parse().unwrap(), &to.parse().unwrap())
    }

    #[test]
    fn a_credential_follows_within_tls_or_on_the_same_host() {
        assert!(is_kept("https://a.test", "https://b.test:8200"));
        assert!(is_kept("http://a.test:8200", "http://a.test:8202"));
        assert!(is_kept("http://a.test", "https://a.test"));
    }

    #[test]
    fn it_neither_leaves_tls_nor_changes_host_without_it() {
        assert!(!is_kept("https://a.test", "http://a.test"));
        assert!(!is_kept("http://a.test", "http://b.test"));
        assert!(!is_kept("http://a.test", "https://b.test"));
        assert!(!is_kept("http://a.test", "ftp://a.test"));
    }
}
