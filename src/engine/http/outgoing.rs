//! A request in the form that goes on the wire.

use std::sync::Arc;

use bytes::Bytes;
use http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use url::Url;
use zeroize::Zeroizing;

use super::{Connector, OutgoingMessage, Signable};
use crate::{
    engine::secrets::{Route, Secret},
    model::{Settings, Via},
};

pub const USER_AGENT: &str = concat!("hushpost/", env!("CARGO_PKG_VERSION"));

/// How long a call that the server makes for itself may take.
const OWN_CALL_TIMEOUT_MS: u32 = 10_000;

pub struct Outgoing {
    pub method: Method,
    /// That of a WebSocket is `http` or `https` too.
    pub url: Url,
    /// The host is a secret or an override, which its address or its certificate would give away.
    pub hides_peer: bool,
    /// A value that is marked sensitive is auth or holds a secret. It never goes to another origin.
    pub headers: HeaderMap,
    /// The names of the headers, as they were typed.
    pub spellings: Vec<String>,
    pub body: Bytes,
    pub body_holds_secret: bool,
    /// A client certificate and its key, in PEM.
    pub identity: Option<Secret>,
    pub settings: Settings,
    /// For a WebSocket: what to send once it is open.
    pub messages: Option<Vec<OutgoingMessage>>,
    /// `None` sends it from the server.
    pub connector: Option<Arc<dyn Connector>>,
}

/// A header's name or value holds a character that HTTP does not allow.
#[derive(Debug)]
pub struct InvalidHeader;

impl Outgoing {
    /// A call that the server makes for itself, such as for a token. It follows no redirect.
    pub fn own_call(method: Method, url: Url, body: &Secret) -> Self {
        Self {
            method,
            url,
            hides_peer: true,
            headers: HeaderMap::new(),
            spellings: Vec::new(),
            body: wiped_bytes(body.expose().as_bytes().to_vec()),
            body_holds_secret: true,
            identity: None,
            settings: Settings {
                follow_redirects: false,
                timeout_ms: OWN_CALL_TIMEOUT_MS,
                ..Settings::default()
            },
            messages: None,
            connector: None,
        }
    }

    pub fn is_websocket(&self) -> bool {
        self.messages.is_some()
    }

    pub fn via(&self) -> Via {
        match self.connector {
            Some(_) => Via::Me,
            None => Via::Server,
        }
    }

    pub fn add_private_header(&mut self, name: &str, value: &str) -> Result<(), InvalidHeader> {
        let name = HeaderName::try_from(name).map_err(|_| InvalidHeader)?;
        let value = sensitive_value(value).ok_or(InvalidHeader)?;
        self.headers.append(name, value);
        Ok(())
    }

    pub fn signable(&self) -> Signable<'_> {
        Signable {
            method: &self.method,
            url: &self.url,
            headers: &self.headers,
            body: &self.body,
        }
    }

    pub fn route(&self) -> Route<'_> {
        Route {
            url: &self.url,
            verify_tls: self.settings.verify_tls,
            has_typed_host: self.headers.contains_key(header::HOST),
            via: self.via(),
        }
    }
}

/// Whether a header's value cannot hold this text.
pub fn breaks_header(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_control() && character != '\t')
}

/// Bytes that are wiped when the HTTP library lets go of them.
pub fn wiped_bytes(bytes: Vec<u8>) -> Bytes {
    Bytes::from_owner(Zeroizing::new(bytes))
}

/// A value that never goes to another origin. `None` if the text cannot be the value of a header.
pub fn sensitive_value(text: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::from_bytes(text.as_bytes()).ok()?;
    value.set_sensitive(true);
    Some(value)
}
