//! TLS to a target: its settings, the handshake, and what it tells of the peer.

mod abrupt_end;
mod certificate;
mod explain;
pub mod identity;
mod verify;

use std::{
    num::NonZero,
    sync::{Arc, OnceLock},
};

use lru::LruCache;
use parking_lot::Mutex;
use rustls::{
    ClientConfig, ProtocolVersion,
    client::danger::ServerCertVerifier,
    pki_types::{CertificateDer, ServerName, pem::PemObject},
};
use sha2::{Digest, Sha256};
use tokio_rustls::{TlsConnector, client::TlsStream};
use url::Url;

pub use self::verify::provider;
use self::verify::{Unverified, Verifier};
pub use self::{abrupt_end::AllowAbruptEnd, explain::explain};
use super::{Hop, Wire, failure::step_failed};
use crate::{
    engine::secrets::Secret,
    model::{Code, HttpVersion, Notice, Peer},
};

const MOST_CONFIGS: NonZero<usize> = NonZero::new(64).unwrap();
const HTTP_1: &[u8] = b"http/1.1";
const HTTP_2: &[u8] = b"h2";

type Secured = TlsStream<Box<dyn Wire>>;

/// Must come before any TLS is set up. A second call does nothing.
pub fn install_crypto() {
    #[expect(
        deprecated,
        reason = "the database driver brings ring, and one provider is enough"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// A certificate that the operator trusts.
#[derive(Clone)]
pub struct Authority(CertificateDer<'static>);

impl Authority {
    /// `None` unless the file holds at least one certificate in PEM.
    pub fn from_pem(bundle: &[u8]) -> Option<Vec<Self>> {
        let certificates = CertificateDer::pem_slice_iter(bundle);
        let authorities: Result<Vec<_>, _> = certificates.map(|found| found.map(Self)).collect();
        authorities.ok().filter(|found| !found.is_empty())
    }
}

#[derive(Clone, Copy)]
pub struct TlsSettings<'a> {
    pub verify: bool,
    /// A client certificate and its key, in PEM.
    pub identity: Option<&'a Secret>,
    pub version: HttpVersion,
}

/// The same, in a form that can be kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TlsKey {
    verify: bool,
    /// A connection that was made with a client certificate must never be used without it.
    identity_hash: Option<[u8; 32]>,
    version: HttpVersion,
}

impl<'a> TlsSettings<'a> {
    pub fn of(hop: &Hop<'a>) -> Self {
        Self {
            verify: hop.verify_tls,
            identity: hop.identity,
            version: hop.version,
        }
    }

    pub fn key(self) -> TlsKey {
        TlsKey {
            verify: self.verify,
            identity_hash: self.identity.map(|pem| Sha256::digest(pem.expose()).into()),
            version: self.version,
        }
    }
}

pub struct TlsConfigs {
    authorities: Vec<Authority>,
    /// Loading the system's roots takes milliseconds, so it waits until they are needed.
    verifier: OnceLock<Result<Arc<Verifier>, rustls::Error>>,
    configs: Mutex<LruCache<TlsKey, Arc<ClientConfig>>>,
}

impl TlsConfigs {
    pub fn new(authorities: Vec<Authority>) -> Self {
        Self {
            authorities,
            verifier: OnceLock::new(),
            configs: Mutex::new(LruCache::new(MOST_CONFIGS)),
        }
    }

    pub fn config(&self, settings: TlsSettings) -> Result<Arc<ClientConfig>, Notice> {
        let mut configs = self.configs.lock();
        let config = configs.try_get_or_insert(settings.key(), || self.build(settings))?;
        Ok(config.clone())
    }

    fn build(&self, settings: TlsSettings) -> Result<Arc<ClientConfig>, Notice> {
        let verifier: Arc<dyn ServerCertVerifier> = if settings.verify {
            let build = || Verifier::new(&self.authorities).map(Arc::new);
            self.verifier
                .get_or_init(build)
                .clone()
                .map_err(setup_failed)?
        } else {
            Arc::new(Unverified)
        };

        let builder = ClientConfig::builder_with_provider(provider().clone())
            .with_safe_default_protocol_versions()
            .map_err(setup_failed)?
            .dangerous()
            .with_custom_certificate_verifier(verifier);
        let mut config = match settings.identity {
            Some(pem) => {
                builder.with_client_cert_resolver(identity::read(pem).map_err(setup_failed)?)
            }
            None => builder.with_no_client_auth(),
        };

        config.alpn_protocols = match settings.version {
            HttpVersion::Http1 => vec![HTTP_1.into()],
            HttpVersion::Auto | HttpVersion::Http2 => vec![HTTP_2.into(), HTTP_1.into()],
        };
        Ok(Arc::new(config))
    }
}

fn setup_failed(cause: impl std::fmt::Display) -> Notice {
    Notice::new(Code::Tls, format!("TLS could not be set up: {cause}."))
}

pub async fn handshake(
    config: Arc<ClientConfig>,
    url: &Url,
    wire: Box<dyn Wire>,
) -> Result<Secured, Notice> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let name = ServerName::try_from(host.to_owned()).map_err(setup_failed)?;
    let secured = TlsConnector::from(config).connect(name, wire).await;
    secured.map_err(|error| step_failed(Code::Tls, &error))
}

pub fn agreed_on_http_2(secured: &Secured, wanted: HttpVersion) -> Result<bool, Notice> {
    let (_, session) = secured.get_ref();
    let agreed = session.alpn_protocol() == Some(HTTP_2);
    if wanted == HttpVersion::Http2 && !agreed {
        let message = "The server does not offer HTTP/2, which `settings.httpVersion` asks for.";
        return Err(Notice::new(Code::Protocol, message));
    }
    Ok(agreed)
}

pub fn describe(secured: &Secured, peer: &mut Peer) {
    let (_, session) = secured.get_ref();
    peer.tls_version = match session.protocol_version() {
        Some(ProtocolVersion::TLSv1_3) => Some("TLS 1.3".into()),
        Some(ProtocolVersion::TLSv1_2) => Some("TLS 1.2".into()),
        _ => None,
    };
    let own = session.peer_certificates().and_then(|chain| chain.first());
    peer.certificate = own.and_then(certificate::describe);
}
