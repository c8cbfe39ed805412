//! The key that signs a JWT, read from the forms in which people have one.

use std::sync::{Arc, LazyLock};

use base64::prelude::*;
use regex::Regex;
use rustls::{SignatureScheme, pki_types::PrivateKeyDer, sign::Signer};
use x509_parser::{prelude::FromDer, signature_value::EcdsaSigValue};
use zeroize::Zeroizing;

use super::hmac::hmac;
use crate::{
    engine::{http::crypto_provider, secrets::Secret},
    model::{HmacAlgorithm, JwtAlgorithm},
};

/// The bytes of each of the two numbers in a P-256 signature.
const P256_NUMBER_LENGTH: usize = 32;

/// Its groups are the kind of key and the base64. It needs no line breaks, which pasting often loses.
static PRIVATE_KEY_PEM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("-----BEGIN (RSA |EC |)PRIVATE KEY-----([^-]*)-----END").expect("a valid pattern")
});

/// It holds no error of a library, which could quote a line of the key.
#[derive(Debug, thiserror::Error)]
pub enum KeyFault {
    #[error("The JWT's key is encrypted. Take its passphrase off with `openssl pkey`.")]
    Encrypted,
    #[error("The JWT's key is not a private key in PEM (PKCS#8, PKCS#1 or SEC1).")]
    NotPem,
    #[error("For RS256, the JWT's key must be an RSA key of 2048 to 4096 bits.")]
    NotRsa,
    #[error("For ES256, the JWT's key must be a P-256 key that includes its public point.")]
    NotP256,
}

#[derive(Clone)]
pub enum JwtKey {
    Hs256(Secret),
    Rs256(Arc<dyn Signer>),
    Es256(Arc<dyn Signer>),
}

impl JwtKey {
    pub fn read(algorithm: JwtAlgorithm, text: &str) -> Result<Self, KeyFault> {
        match algorithm {
            JwtAlgorithm::Hs256 => Ok(Self::Hs256(text.into())),
            JwtAlgorithm::Rs256 => {
                let signer = load_signer(read_pem(text)?, SignatureScheme::RSA_PKCS1_SHA256);
                signer.map(Self::Rs256).ok_or(KeyFault::NotRsa)
            }
            JwtAlgorithm::Es256 => {
                let signer = load_signer(read_pem(text)?, SignatureScheme::ECDSA_NISTP256_SHA256);
                signer.map(Self::Es256).ok_or(KeyFault::NotP256)
            }
        }
    }

    pub fn algorithm(&self) -> JwtAlgorithm {
        match self {
            Self::Hs256(_) => JwtAlgorithm::Hs256,
            Self::Rs256(_) => JwtAlgorithm::Rs256,
            Self::Es256(_) => JwtAlgorithm::Es256,
        }
    }

    pub fn sign(&self, message: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Hs256(key) => Some(hmac(HmacAlgorithm::Sha256, key, &[message])),
            Self::Rs256(signer) => signer.sign(message).ok(),
            Self::Es256(signer) => with_fixed_length(&signer.sign(message).ok()?),
        }
    }
}

pub fn read_pem(text: &str) -> Result<PrivateKeyDer<'static>, KeyFault> {
    let Some(groups) = PRIVATE_KEY_PEM.captures(text) else {
        if text.contains("ENCRYPTED") {
            return Err(KeyFault::Encrypted);
        }
        return Err(KeyFault::NotPem);
    };
    let (_, [kind, lines]) = groups.extract();

    // A key that was copied out of a JSON file has its line breaks escaped.
    let mut base64 = Zeroizing::new(lines.replace("\\r", "").replace("\\n", ""));
    base64.retain(|character| !character.is_whitespace());
    let der = BASE64_STANDARD.decode(&*base64);
    let der = der.map_err(|_| KeyFault::NotPem)?;

    Ok(match kind {
        "RSA " => PrivateKeyDer::Pkcs1(der.into()),
        "EC " => PrivateKeyDer::Sec1(der.into()),
        _ => PrivateKeyDer::Pkcs8(der.into()),
    })
}

/// `None` if the key is not one for that scheme.
pub fn load_signer(
    der: PrivateKeyDer<'static>,
    scheme: SignatureScheme,
) -> Option<Arc<dyn Signer>> {
    let key = crypto_provider().key_provider.load_private_key(der).ok()?;
    key.choose_scheme(&[scheme]).map(Arc::from)
}

/// TLS writes the two numbers of an ECDSA signature in ASN.1, and a JWT side by side.
fn with_fixed_length(der: &[u8]) -> Option<Vec<u8>> {
    let (_rest, signature) = EcdsaSigValue::from_der(der).ok()?;

    let mut joined = Vec::new();
    for number in [&signature.r, &signature.s] {
        let bytes: &[u8] = number.as_ref();
        let digits = bytes.strip_prefix(&[0]).unwrap_or(bytes);
        let padding = P256_NUMBER_LENGTH.checked_sub(digits.len())?;
        joined.extend(std::iter::repeat_n(0, padding));
        joined.extend(digits);
    }
    Some(joined)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_number_is_padded_and_a_sign_byte_is_dropped() {
        let short = [2, 1, 7];
        let with_sign_byte = [&[2, 33, 0][..], &[0x80; 32]].concat();
        let der = [&[0x30, 38][..], &short, &with_sign_byte].concat();

        let expected = [&[0; 31][..], &[7], &[0x80; 32]].concat();
        assert_eq!(with_fixed_length(&der), Some(expected));
    }
}
