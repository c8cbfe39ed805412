//! What the sender of a request can do at each of its hops.

use bytes::Bytes;
use futures_util::future::BoxFuture;
use http::{HeaderMap, Method};
use url::Url;

use crate::{
    engine::secrets::Route,
    model::{Notice, Via},
};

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

/// The parts of a request that a signature covers.
#[derive(Clone, Copy)]
pub struct Signable<'a> {
    pub method: &'a Method,
    pub url: &'a Url,
    pub headers: &'a HeaderMap,
    pub body: &'a [u8],
}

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
