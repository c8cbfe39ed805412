//! A private certificate authority, and loopback HTTP/2 servers under it.
#![expect(
    deprecated,
    reason = "rustls's builders take the provider that the process has installed"
)]

use std::{error::Error, sync::Arc};

use rcgen::{
    BasicConstraints, Certificate, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair,
};
use rustls::{
    RootCertStore, ServerConfig,
    pki_types::PrivateKeyDer,
    server::{WebPkiClientVerifier, danger::ClientCertVerifier},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};
use tokio_rustls::TlsAcceptor;

use super::{Mock, block_on};

pub struct Tls {
    pub authority: CertifiedIssuer<'static, KeyPair>,
}

/// A certificate for 127.0.0.1, and its key.
pub struct Identity {
    pub certificate: Certificate,
    pub key: KeyPair,
}

impl Tls {
    pub fn new() -> Self {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        let name = &mut params.distinguished_name;
        name.push(DnType::CommonName, "Fake test authority");

        let key = KeyPair::generate().unwrap();
        let authority = CertifiedIssuer::self_signed(params, key).unwrap();
        Self { authority }
    }

    pub fn issue(&self) -> Identity {
        let key = KeyPair::generate().unwrap();
        let params = CertificateParams::new(["127.0.0.1".into()]).unwrap();
        let certificate = params.signed_by(&key, &self.authority).unwrap();
        Identity { certificate, key }
    }

    /// Starts a server that answers `hello` to anyone, and returns its URL.
    pub fn serve(&self) -> String {
        self.issue().serve()
    }

    /// The same, but it speaks HTTP/1.1 too, and insists on that for the path `/old`.
    pub fn serve_both_versions(&self) -> String {
        let anyone = WebPkiClientVerifier::no_client_auth();
        block_on(self.issue().listen(anyone, &["h2", "http/1.1"]))
    }

    /// The same for clients that show a certificate of this authority.
    pub fn serve_certified_clients(&self) -> String {
        let mut roots = RootCertStore::empty();
        roots.add(self.authority.der().clone()).unwrap();
        block_on(async {
            let verifier = WebPkiClientVerifier::builder(roots.into()).build().unwrap();
            self.issue().listen(verifier, &["h2"]).await
        })
    }
}

impl Identity {
    pub fn serve(self) -> String {
        block_on(self.listen(WebPkiClientVerifier::no_client_auth(), &["h2"]))
    }

    /// Starts a proxy that ends TLS in front of a mock, and returns its URL.
    pub fn serve_before(self, mock: &Mock) -> String {
        let address = mock.authority().to_owned();
        block_on(async {
            let acceptor = self.acceptor(WebPkiClientVerifier::no_client_auth(), &[]);
            serve_each(move |stream| pass_on(acceptor.clone(), stream, address.clone())).await
        })
    }

    async fn listen(self, verifier: Arc<dyn ClientCertVerifier>, protocols: &[&str]) -> String {
        let acceptor = self.acceptor(verifier, protocols);
        serve_each(move |stream| say_hello(acceptor.clone(), stream)).await
    }

    fn acceptor(self, verifier: Arc<dyn ClientCertVerifier>, protocols: &[&str]) -> TlsAcceptor {
        let chain = vec![self.certificate.into()];
        let key = PrivateKeyDer::Pkcs8(self.key.serialize_der().into());
        let mut config = ServerConfig::builder()
            .with_client_cert_verifier(verifier)
            .with_single_cert(chain, key)
            .unwrap();
        config.alpn_protocols = protocols
            .iter()
            .map(|name| name.as_bytes().into())
            .collect();
        TlsAcceptor::from(Arc::new(config))
    }
}

async fn serve_each<F>(serve: impl Fn(TcpStream) -> F + Send + 'static) -> String
where
    F: Future<Output: Send> + Send + 'static,
{
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((stream, _address)) = listener.accept().await {
            tokio::spawn(serve(stream));
        }
    });
    url
}

async fn pass_on(acceptor: TlsAcceptor, stream: TcpStream, address: String) -> std::io::Result<()> {
    let mut client = acceptor.accept(stream).await?;
    let mut mock = TcpStream::connect(address).await?;
    tokio::io::copy_bidirectional(&mut client, &mut mock).await?;
    Ok(())
}

async fn say_hello(
    acceptor: TlsAcceptor,
    stream: TcpStream,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut stream = acceptor.accept(stream).await?;
    if stream.get_ref().1.alpn_protocol() != Some(b"h2") {
        let _head = stream.read(&mut [0; 4096]).await?;
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\nhello").await?;
        // The body ends with the connection, and TLS gets no goodbye.
        return Ok(stream.flush().await?);
    }

    let mut connection = h2::server::handshake(stream).await?;
    while let Some(accepted) = connection.accept().await {
        let (request, mut responder) = accepted?;
        if request.uri().path() == "/old" {
            responder.send_reset(h2::Reason::HTTP_1_1_REQUIRED);
            continue;
        }
        let mut body = responder.send_response(http::Response::new(()), false)?;
        body.send_data(bytes::Bytes::from("hello"), true)?;
    }
    Ok(())
}
