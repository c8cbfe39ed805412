//! The one way out of the server: a single HTTP exchange, with the egress rules and the size limit.
//! It follows no redirect and keeps no cookie; `send` does that.

mod body;
mod egress;
mod operator;

use std::{error::Error, io, net::SocketAddr, sync::Arc};

use bytes::Bytes;
use http::{HeaderMap, Method, StatusCode, Version};
use parking_lot::Mutex;
use reqwest::{Client, dns};
use sha2::{Digest, Sha256};
use url::{Host, Url};

use self::egress::Refusal;
pub use self::{
    egress::Egress,
    operator::{Authority, Proxy},
};
use super::Secret;
use crate::model::{Code, Notice};

/// Reaches the demo's echo API, whatever the egress rules. `.test` is reserved, so it is nobody's real name.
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

pub struct Transport {
    network: Arc<Network>,
    /// A client holds its connections and takes milliseconds to build, so each is kept.
    clients: Mutex<lru::LruCache<ClientKey, Client>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ClientKey {
    /// Only then are the system's roots loaded, which is most of the cost of a client.
    verifies: bool,
    proxied: bool,
    /// A hash of the client certificate, so that a connection made with one is never used without it.
    identity: Option<[u8; 32]>,
}

pub(super) struct Hop<'a> {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Bytes,
    pub identity: Option<&'a Secret>,
    pub verify_tls: bool,
}

/// A response whose body has not been read.
pub(super) struct Head(reqwest::Response);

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

/// Must come before any HTTP client is built. A second call does nothing.
pub fn install_crypto() {
    #[expect(
        deprecated,
        reason = "the database driver brings ring, and one provider is enough"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

impl Transport {
    pub fn new(network: Network) -> Self {
        install_crypto();
        let capacity = std::num::NonZero::new(64).expect("not zero");
        Self {
            network: Arc::new(network),
            clients: Mutex::new(lru::LruCache::new(capacity)),
        }
    }

    pub(super) fn max_response(&self) -> usize {
        self.network.max_response
    }

    pub(super) async fn hop(&self, hop: Hop<'_>) -> Result<Head, Notice> {
        // A literal address never reaches the resolver, so it is judged here.
        match hop.url.host() {
            Some(Host::Ipv4(address)) => self.network.egress.check(address.into())?,
            Some(Host::Ipv6(address)) => self.network.egress.check(address.into())?,
            Some(Host::Domain(DEMO_HOST)) if hop.url.port().is_some() => {
                return Err(Refusal::Private.into());
            }
            _ => {}
        }
        let proxy = self
            .network
            .proxy
            .as_ref()
            .filter(|proxy| proxy.serves(&hop.url));
        if let (Some(_), Some(name)) = (proxy, hop.url.domain()) {
            // The proxy makes the connection, so all that can be judged is what the name means here, if anything.
            for address in tokio::net::lookup_host((name, 0))
                .await
                .into_iter()
                .flatten()
            {
                self.network.egress.check(address.ip())?;
            }
        }
        let key = ClientKey {
            verifies: if hop.url.scheme() == "https" {
                hop.verify_tls
            } else {
                proxy.is_some_and(Proxy::uses_tls)
            },
            proxied: proxy.is_some(),
            identity: hop.identity.map(|pem| Sha256::digest(pem.expose()).into()),
        };
        let client = self.client(key, hop.identity)?;
        let mut request = reqwest::Request::new(hop.method, hop.url);
        *request.headers_mut() = hop.headers;
        if !hop.body.is_empty() {
            *request.body_mut() = Some(hop.body.into());
        } else if [Method::POST, Method::PUT, Method::PATCH].contains(request.method()) {
            request
                .headers_mut()
                .insert(http::header::CONTENT_LENGTH, 0.into());
        }
        client
            .execute(request)
            .await
            .map(Head)
            .map_err(|error| classify(&error.without_url()))
    }

    fn client(&self, key: ClientKey, identity: Option<&Secret>) -> Result<Client, Notice> {
        let build = || {
            let mut builder = Client::builder()
                .redirect(reqwest::redirect::Policy::none())
                .no_proxy()
                .http1_title_case_headers();
            builder = match self.network.proxy.as_ref().filter(|_| key.proxied) {
                Some(proxy) => builder.proxy(proxy.setting()?),
                None => builder.dns_resolver(Resolver(self.network.clone())),
            };
            if let Some(pem) = identity {
                builder = builder.identity(reqwest::Identity::from_pem(pem.expose().as_bytes())?);
            }
            match key.verifies {
                true => builder
                    .tls_certs_merge(self.network.authorities.iter().map(|it| it.0.clone()))
                    .build(),
                false => builder.tls_danger_accept_invalid_certs(true).build(),
            }
        };
        let mut clients = self.clients.lock();
        let client = clients.try_get_or_insert(key.clone(), build);
        // The parser's own error can quote a line of the key.
        let cause = |error| {
            if identity.is_some() {
                "the client certificate and key must be a matching pair in PEM".into()
            } else {
                root(&error)
            }
        };
        client.cloned().map_err(|error: reqwest::Error| {
            Notice::new(
                Code::Tls,
                format!("TLS could not be set up: {}.", cause(error)),
            )
        })
    }
}

/// Hands the connector only the addresses that the egress rules allow, so the one judged is the one connected to.
struct Resolver(Arc<Network>);

impl dns::Resolve for Resolver {
    fn resolve(&self, name: dns::Name) -> dns::Resolving {
        let network = self.0.clone();
        Box::pin(async move {
            Ok(Box::new(network.resolve(name.as_str()).await?.into_iter()) as dns::Addrs)
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Lookup(io::Error);

impl Network {
    async fn resolve(&self, name: &str) -> Result<Vec<SocketAddr>, Box<dyn Error + Send + Sync>> {
        if name == DEMO_HOST {
            let off = || {
                Lookup(io::Error::other(
                    "the demo's API runs only under `hushpost serve --demo`",
                ))
            };
            return Ok(vec![self.demo.ok_or_else(off)?]);
        }
        let found = tokio::net::lookup_host((name, 0)).await.map_err(Lookup)?;
        Ok(self.egress.filter(found)?)
    }
}

/// An error and its causes. `io::Error` skips the error that it wraps, so that one is asked for.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| {
        match error
            .downcast_ref::<io::Error>()
            .and_then(io::Error::get_ref)
        {
            Some(inner) => Some(inner),
            None => error.source(),
        }
    })
}

fn root(error: &(dyn Error + 'static)) -> String {
    causes(error).last().unwrap_or(error).to_string()
}

fn classify(error: &reqwest::Error) -> Notice {
    if let Some(refusal) = causes(error).find_map(|cause| cause.downcast_ref::<Refusal>()) {
        return (*refusal).into();
    }
    let (code, what) = match () {
        () if causes(error).any(|cause| cause.is::<Lookup>()) => {
            (Code::Dns, "The host name could not be resolved")
        }
        () if causes(error).any(|cause| cause.is::<rustls::Error>()) => (Code::Tls, "TLS failed"),
        () if error.is_connect() => (Code::Connect, "The server could not be reached"),
        () => (
            Code::Protocol,
            "The server did not give a valid HTTP response",
        ),
    };
    Notice::new(code, format!("{what}: {}.", root(error)))
}
