//! The one way out of the server: a single HTTP exchange, under the egress rules. It follows no
//! redirect and keeps no cookie, which is left to its caller.
//!
//! It stands on single connections of hyper and h2. A ready-made client would hide how long each step of a
//! connection took, and how a header's name was spelled.

mod connection;
mod connector;
mod dial;
mod dns;
mod egress;
mod failure;
mod head;
mod http_1;
mod http_2;
mod message_wire;
mod pool;
mod proxy;
mod spelling;
mod tls;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
    time::Instant,
};

use bytes::Bytes;
use http::{HeaderMap, HeaderName, Method, header};
use url::Url;

use self::{
    connection::{Connection, Retry},
    pool::{Pool, PoolKey},
    tls::{TlsConfigs, identity::IdentityFault},
};
pub use self::{
    connector::{Connector, Dialed, Wire, allow_flag, is_ordinary_host, not_connected},
    dns::{addresses_of, connect_to_any, loopback_addresses},
    egress::{Egress, Refusal},
    failure::root_cause,
    head::{Head, header_text},
    message_wire::wire_over,
    proxy::{Proxies, Proxy},
    tls::{Authority, install_crypto, provider as crypto_provider},
};
use super::milliseconds;
use crate::{
    engine::secrets::Secret,
    model::{HttpVersion, Notice, Timings},
};

/// Reaches the demo's echo API, whatever the egress rules. `.test` is reserved, so this is nobody's
/// real name.
pub const DEMO_HOST: &str = "demo.hushpost.test";

/// HTTP/2 cannot carry these as they were typed.
const HEADERS_OF_HTTP_1: [HeaderName; 3] = [header::HOST, header::CONNECTION, header::UPGRADE];

const CREDENTIAL_CHAIN_MAX_RESPONSE: usize = 1 << 20;

/// The operator's settings for outgoing calls.
#[cfg_attr(feature = "bench", derive(Default))]
pub struct Network {
    pub egress: Egress,
    /// Bytes of a response, after decompression.
    pub max_response: usize,
    pub demo: Option<SocketAddr>,
    pub proxies: Proxies,
    /// Trusted beside the system's roots.
    pub authorities: Vec<Authority>,
    /// A client certificate and its key, in PEM, for the requests that have none of their own.
    pub identity: Option<Secret>,
    /// Holds the token of the server's own service account, for loans.
    pub kubernetes_token_file: Option<PathBuf>,
}

impl Network {
    pub fn set_identity(&mut self, pem: Secret) -> Result<(), IdentityFault> {
        install_crypto();
        tls::identity::read(&pem)?;
        self.identity = Some(pem);
        Ok(())
    }
}

/// One request, exactly as it goes on the wire.
pub struct Hop<'a> {
    pub method: &'a Method,
    pub url: &'a Url,
    pub headers: HeaderMap,
    /// The names of the headers, as they were typed.
    pub spellings: &'a [String],
    pub body: &'a Bytes,
    /// A client certificate and its key, in PEM.
    pub identity: Option<&'a Secret>,
    pub verify_tls: bool,
    pub version: HttpVersion,
    /// `None` sends it from the server.
    pub connector: Option<&'a dyn Connector>,
}

impl Hop<'_> {
    fn uses_tls(&self) -> bool {
        self.url.scheme() == "https"
    }

    /// Plain HTTP/1.1 is handed to a proxy as a request. All else goes through a tunnel.
    fn needs_tunnel(&self) -> bool {
        self.uses_tls()
            || self.version == HttpVersion::Http2
            || self.headers.contains_key(header::UPGRADE)
    }
}

pub struct Transport {
    network: Network,
    tls: TlsConfigs,
    pool: Arc<Pool>,
}

/// A connection for one request.
struct TimedConnection {
    connection: Connection,
    /// Those of opening it. A reused connection has none.
    timings: Timings,
}

impl Transport {
    pub fn new(network: Network) -> Self {
        install_crypto();
        Self {
            tls: TlsConfigs::new(network.authorities.clone()),
            pool: Arc::default(),
            network,
        }
    }

    /// The only transport that may reach a metadata address. It has a pool of its own, since a
    /// connection that is reused is not judged again.
    pub fn for_credential_chain(&self) -> Self {
        Self::new(Network {
            egress: self.network.egress.for_credential_chain(),
            max_response: CREDENTIAL_CHAIN_MAX_RESPONSE,
            demo: None,
            proxies: self.network.proxies.only_for_https(),
            authorities: self.network.authorities.clone(),
            identity: None,
            kubernetes_token_file: None,
        })
    }

    pub fn kubernetes_token_file(&self) -> Option<&Path> {
        self.network.kubernetes_token_file.as_deref()
    }

    pub fn max_response(&self) -> usize {
        self.network.max_response
    }

    /// A proxy's error page may quote these.
    pub fn proxy_authorizations(&self) -> impl Iterator<Item = String> {
        let values = self.network.proxies.authorizations();
        values.map(|value| header_text(value.as_bytes()))
    }

    pub async fn hop<'a>(&'a self, mut hop: Hop<'a>) -> Result<Head, Notice> {
        hop.identity = hop.identity.or(self.network.identity.as_ref());
        let is_typed = |name: &HeaderName| hop.headers.contains_key(name);
        if hop.version == HttpVersion::Auto && HEADERS_OF_HTTP_1.iter().any(is_typed) {
            hop.version = HttpVersion::Http1;
        }

        loop {
            let key = PoolKey::of(&hop);
            let mut timed = self.reuse_or_open(key.as_ref(), &hop).await?;
            let is_reused = timed.timings.connect_ms.is_none();

            let start = Instant::now();
            let error = match timed.connection.send(&hop).await {
                Ok(reply) => {
                    timed.timings.wait_ms = milliseconds(start.elapsed());
                    let borrowed = self.pool.lend(key, timed.connection);
                    return Ok(Head::new(reply, borrowed, timed.timings));
                }
                Err(error) => error,
            };

            match error.retry {
                // The server closed a connection that had been idle. Each try uses one up.
                Retry::OnAnotherConnection if is_reused => {}
                Retry::OverHttp1 if hop.version == HttpVersion::Auto => {
                    hop.version = HttpVersion::Http1;
                }
                _ => return Err(error.notice),
            }
        }
    }

    async fn reuse_or_open(
        &self,
        key: Option<&PoolKey>,
        hop: &Hop<'_>,
    ) -> Result<TimedConnection, Notice> {
        match key.and_then(|key| self.pool.take(key)) {
            Some(connection) => Ok(TimedConnection {
                connection,
                timings: Timings::default(),
            }),
            None => Box::pin(self.open(hop)).await,
        }
    }
}
