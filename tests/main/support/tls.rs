//! A private certificate authority, and a loopback HTTP/2 server under it.

use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::{RootCertStore, ServerConfig, pki_types::PrivateKeyDer, server::WebPkiClientVerifier};

use super::block_on;

pub struct Tls {
    pub authority: CertifiedIssuer<'static, KeyPair>,
}

impl Tls {
    pub fn new() -> Self {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params
            .distinguished_name
            .push(DnType::CommonName, "Fake test authority");
        Self {
            authority: CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap(),
        }
    }

    pub fn issue(&self) -> (rcgen::Certificate, KeyPair) {
        let key = KeyPair::generate().unwrap();
        (
            CertificateParams::new(["127.0.0.1".into()])
                .unwrap()
                .signed_by(&key, &self.authority)
                .unwrap(),
            key,
        )
    }

    /// Answers `hello`. Returns its URL.
    #[expect(
        deprecated,
        reason = "these take the provider that the process has installed"
    )]
    pub fn serve(&self, wants_client_certificate: bool) -> String {
        let listener = block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, (certificate, key)) = (
            format!("https://{}", listener.local_addr().unwrap()),
            self.issue(),
        );
        let mut roots = RootCertStore::empty();
        roots.add(self.authority.der().clone()).unwrap();
        let verifier = match wants_client_certificate {
            true => WebPkiClientVerifier::builder(roots.into()).build().unwrap(),
            false => WebPkiClientVerifier::no_client_auth(),
        };
        let builder = ServerConfig::builder().with_client_cert_verifier(verifier);
        let mut config = builder
            .with_single_cert(
                vec![certificate.into()],
                PrivateKeyDer::Pkcs8(key.serialize_der().into()),
            )
            .unwrap();
        config.alpn_protocols = vec![b"h2".to_vec()];
        let acceptor = tokio_rustls::TlsAcceptor::from(Arc::new(config));
        let accept = async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(answer(acceptor.accept(stream)));
            }
        };
        block_on(async { drop(tokio::spawn(accept)) });
        url
    }
}

async fn answer(stream: tokio_rustls::Accept<tokio::net::TcpStream>) -> Option<()> {
    let mut connection = h2::server::handshake(stream.await.ok()?).await.ok()?;
    loop {
        let (_, mut respond) = connection.accept().await?.ok()?;
        respond
            .send_response(http::Response::new(()), false)
            .ok()?
            .send_data(bytes::Bytes::from("hello"), true)
            .ok()?;
    }
}
