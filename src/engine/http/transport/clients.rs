//! Builds HTTP clients and keeps them, because a client holds its connections and takes
//! milliseconds to build.

use std::{num::NonZero, sync::Arc};

use lru::LruCache;
use parking_lot::Mutex;
use reqwest::{Client, Identity, redirect};
use sha2::{Digest, Sha256};

use super::{Hop, Network, Proxy, dns::EgressResolver, failure::root_cause};
use crate::model::{Code, Notice};

const MOST_CLIENTS: NonZero<usize> = NonZero::new(64).unwrap();

/// Must come before any HTTP client is built. A second call does nothing.
pub fn install_crypto() {
    #[expect(
        deprecated,
        reason = "the database driver brings ring, and one provider is enough"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// All that makes one client differ from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ClientKey {
    /// Only a client that verifies loads the system's roots, which is most of what a client costs.
    verifies_tls: bool,
    proxied: bool,
    /// A connection that was made with a client certificate must never be used without it.
    identity_hash: Option<[u8; 32]>,
}

impl ClientKey {
    fn new(hop: &Hop, proxy: Option<&Proxy>) -> Self {
        let verifies_tls = if hop.url.scheme() == "https" {
            hop.verify_tls
        } else {
            proxy.is_some_and(Proxy::uses_tls)
        };
        Self {
            verifies_tls,
            proxied: proxy.is_some(),
            identity_hash: hop.identity.map(|pem| Sha256::digest(pem.expose()).into()),
        }
    }
}

pub struct ClientCache {
    network: Arc<Network>,
    clients: Mutex<LruCache<ClientKey, Client>>,
}

impl ClientCache {
    pub fn new(network: Arc<Network>) -> Self {
        Self {
            network,
            clients: Mutex::new(LruCache::new(MOST_CLIENTS)),
        }
    }

    pub fn client_for(&self, hop: &Hop, proxy: Option<&Proxy>) -> Result<Client, Notice> {
        let key = ClientKey::new(hop, proxy);
        let mut clients = self.clients.lock();
        match clients.try_get_or_insert(key, || self.build(key, hop, proxy)) {
            Ok(client) => Ok(client.clone()),
            Err(error) => Err(setup_failure(&error, hop)),
        }
    }

    fn build(&self, key: ClientKey, hop: &Hop, proxy: Option<&Proxy>) -> reqwest::Result<Client> {
        let mut builder = Client::builder()
            .redirect(redirect::Policy::none())
            .no_proxy()
            .http1_title_case_headers();

        builder = match proxy {
            Some(proxy) => builder.proxy(proxy.setting()?),
            None => builder.dns_resolver(EgressResolver::new(self.network.clone())),
        };

        if let Some(pem) = hop.identity {
            let identity = Identity::from_pem(pem.expose().as_bytes())?;
            builder = builder.identity(identity);
        }

        if key.verifies_tls {
            let authorities = self.network.authorities.iter();
            builder = builder.tls_certs_merge(authorities.map(|authority| authority.certificate()));
        } else {
            builder = builder.tls_danger_accept_invalid_certs(true);
        }
        builder.build()
    }
}

fn setup_failure(error: &reqwest::Error, hop: &Hop) -> Notice {
    // The PEM parser's own error can quote a line of the key, so it is not shown.
    let cause = if hop.identity.is_some() {
        "the client certificate and key must be a matching pair in PEM".to_owned()
    } else {
        root_cause(error)
    };
    Notice::new(Code::Tls, format!("TLS could not be set up: {cause}."))
}
