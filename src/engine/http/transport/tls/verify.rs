//! Decides whether to trust a server's certificate.

use std::sync::Arc;

use rustls::{
    CertificateError, DigitallySignedStruct, Error, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::CryptoProvider,
    pki_types::{CertificateDer, ServerName, UnixTime},
};

use super::{Authority, certificate};

pub fn provider() -> &'static Arc<CryptoProvider> {
    CryptoProvider::get_default().expect("the transport has installed one")
}

/// Trusts the system's roots and the operator's authorities.
///
/// A server may also show one of those authorities as its own certificate. That is what
/// `openssl req -x509` makes, and the usual verifier refuses it.
#[derive(Debug)]
pub struct Verifier {
    usual: rustls_platform_verifier::Verifier,
    authorities: Vec<CertificateDer<'static>>,
}

impl Verifier {
    pub fn new(authorities: &[Authority]) -> Result<Self, Error> {
        let authorities: Vec<_> = authorities.iter().map(|given| given.0.clone()).collect();
        let usual = rustls_platform_verifier::Verifier::new_with_extra_roots(
            authorities.clone(),
            provider().clone(),
        )?;
        Ok(Self { usual, authorities })
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.authorities.contains(own) {
            check_name_and_time(own, name, now)?;
            return Ok(ServerCertVerified::assertion());
        }
        self.usual
            .verify_server_cert(own, intermediates, name, ocsp, now)
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls12_signature(message, own, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls13_signature(message, own, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}

fn check_name_and_time(
    der: &CertificateDer,
    name: &ServerName,
    now: UnixTime,
) -> Result<(), CertificateError> {
    let parsed = certificate::parse(der).ok_or(CertificateError::BadEncoding)?;

    let now = now.as_secs() as i64;
    if now < parsed.validity().not_before.timestamp() {
        return Err(CertificateError::NotValidYet);
    }
    if now > parsed.validity().not_after.timestamp() {
        return Err(CertificateError::Expired);
    }

    let mut patterns = certificate::host_names(&parsed).into_iter();
    if !patterns.any(|pattern| covers(&pattern, name)) {
        return Err(CertificateError::NotValidForName);
    }
    Ok(())
}

/// A `*` stands for the first label of a name.
fn covers(pattern: &str, name: &ServerName) -> bool {
    if let Some(parent) = pattern.strip_prefix("*.")
        && let ServerName::DnsName(name) = name
        && let Some((_first_label, rest)) = name.as_ref().split_once('.')
    {
        return rest.eq_ignore_ascii_case(parent);
    }
    name.to_str().eq_ignore_ascii_case(pattern)
}

/// For a request that has turned `verifyTls` off.
#[derive(Debug)]
pub struct Unverified;

impl ServerCertVerifier for Unverified {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        let algorithms = provider().signature_verification_algorithms;
        algorithms.supported_schemes()
    }
}
