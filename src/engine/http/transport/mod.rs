//! The one way out of the server: a single HTTP exchange, under the egress rules and the size
//! limit. It follows no redirect and keeps no cookie, which is left to its caller.

mod body;
mod clients;
mod dns;
mod egress;
mod failure;
mod operator;
mod zstd;

use std::{net::SocketAddr, sync::Arc};

use bytes::Bytes;
use http::{HeaderMap, Method, StatusCode, Version, header::CONTENT_LENGTH};
use url::{Host, Url};

use self::{clients::ClientCache, egress::Refusal};
pub use self::{
    clients::install_crypto,
    egress::Egress,
    operator::{Authority, Proxy},
};
use crate::{engine::secrets::Secret, model::Notice};

/// Reaches the demo's echo API, whatever the egress rules. `.test` is reserved, so this is nobody's
/// real name.
pub const DEMO_HOST: &str = "demo.hushpost.test";

/// The operator's settings for outgoing calls.
#[cfg_attr(feature = "bench", derive(Default))]
pub struct Network {
    pub egress: Egress,
    /// Bytes of a response, after decompression.
    pub max_response: usize,
    pub demo: Option<SocketAddr>,
    pub proxy: Option<Proxy>,
    /// Trusted beside the system's roots.
    pub authorities: Vec<Authority>,
}

impl Network {
    fn proxy_for(&self, url: &Url) -> Option<&Proxy> {
        self.proxy.as_ref().filter(|proxy| proxy.serves(url))
    }
}

/// One request, exactly as it goes on the wire.
pub struct Hop<'a> {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Bytes,
    /// A client certificate and its key, in PEM.
    pub identity: Option<&'a Secret>,
    pub verify_tls: bool,
}

impl Hop<'_> {
    fn into_request(self) -> reqwest::Request {
        let expects_body = matches!(self.method, Method::POST | Method::PUT | Method::PATCH);
        let mut request = reqwest::Request::new(self.method, self.url);
        *request.headers_mut() = self.headers;

        if !self.body.is_empty() {
            *request.body_mut() = Some(self.body.into());
        } else if expects_body {
            request.headers_mut().insert(CONTENT_LENGTH, 0.into());
        }
        request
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

/// A response whose body has not been read.
pub struct Head(reqwest::Response);

impl Head {
    pub fn status(&self) -> StatusCode {
        self.0.status()
    }

    pub fn version(&self) -> Version {
        self.0.version()
    }

    pub fn headers(&self) -> &HeaderMap {
        self.0.headers()
    }
}

pub struct Transport {
    network: Arc<Network>,
    clients: ClientCache,
}

impl Transport {
    pub fn new(network: Network) -> Self {
        install_crypto();
        let network = Arc::new(network);
        Self {
            clients: ClientCache::new(network.clone()),
            network,
        }
    }

    pub fn max_response(&self) -> usize {
        self.network.max_response
    }

    pub async fn hop(&self, hop: Hop<'_>) -> Result<Head, Notice> {
        let proxy = self.network.proxy_for(&hop.url);
        self.check_literal_host(&hop.url)?;
        if proxy.is_some() {
            self.check_proxied_name(&hop.url).await?;
        }

        let client = self.clients.client_for(&hop, proxy)?;
        match client.execute(hop.into_request()).await {
            Ok(response) => Ok(Head(response)),
            Err(error) => Err(failure::classify(error)),
        }
    }

    /// Judges what the resolver never sees: a literal address, and a port on the demo's host.
    fn check_literal_host(&self, url: &Url) -> Result<(), Refusal> {
        match url.host() {
            Some(Host::Ipv4(address)) => self.network.egress.check(address.into()),
            Some(Host::Ipv6(address)) => self.network.egress.check(address.into()),
            Some(Host::Domain(DEMO_HOST)) if url.port().is_some() => Err(Refusal::Private),
            _ => Ok(()),
        }
    }

    /// A proxy makes the connection itself, so all that can be judged is what the name means on
    /// this machine. A name that only the proxy knows passes.
    async fn check_proxied_name(&self, url: &Url) -> Result<(), Refusal> {
        let Some(name) = url.domain() else {
            return Ok(());
        };
        let Ok(addresses) = dns::look_up(name).await else {
            return Ok(());
        };

        for address in addresses {
            self.network.egress.check(address.ip())?;
        }
        Ok(())
    }
}
