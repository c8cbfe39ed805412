//! A client certificate and its key.

use std::sync::Arc;

use rustls::{
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};

use super::{certificate, verify::provider};
use crate::engine::secrets::Secret;

/// It holds no error of a library, which could quote a line of the key.
#[derive(Debug, thiserror::Error)]
pub enum IdentityFault {
    #[error("the client certificate is not a certificate in PEM")]
    NoCertificate,
    #[error("the client key is encrypted; take its passphrase off with `openssl pkey`")]
    EncryptedKey,
    #[error("the client key is not a private key in PEM")]
    NoKey,
    #[error("the client key must be RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519")]
    UnsupportedKey,
    #[error("the client certificate and key must be a matching pair in PEM")]
    Mismatch,
}

/// rustls would compare the two by itself, but it cannot read a certificate of version 1.
pub fn read(pem: &Secret) -> Result<Arc<SingleCertAndKey>, IdentityFault> {
    let pem = pem.expose();
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem.as_bytes()).collect();
    let chain = chain.unwrap_or_default();
    let own = chain.first().and_then(certificate::parse);

    let key = match PrivateKeyDer::from_pem_slice(pem.as_bytes()) {
        Ok(key) => key,
        Err(_) if pem.contains("ENCRYPTED") => return Err(IdentityFault::EncryptedKey),
        Err(_) => return Err(IdentityFault::NoKey),
    };
    let own = own.ok_or(IdentityFault::NoCertificate)?;
    let key = provider().key_provider.load_private_key(key);
    let key = key.map_err(|_| IdentityFault::UnsupportedKey)?;

    if let Some(public_key) = key.public_key()
        && *public_key != *own.public_key().raw
    {
        return Err(IdentityFault::Mismatch);
    }
    Ok(Arc::new(CertifiedKey::new(chain, key).into()))
}
