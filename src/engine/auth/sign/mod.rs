//! Auth that is computed last, over the final bytes of a request.

mod aws;
mod digest;
mod hmac;
mod jwt;
mod jwt_key;
mod oauth1;

use http::{HeaderMap, header::AUTHORIZATION};

pub use self::{
    aws::{AwsSigner, is_s3},
    digest::DigestLogin,
    hmac::{HmacSigner, MessagePiece, RequestPart},
    jwt::{Claims, JwtSigner},
    jwt_key::{JwtKey, load_signer, read_pem},
    oauth1::{OAuth1Key, OAuth1Signer, actual_place, is_form},
};
use crate::{
    engine::{
        http::{HopChanges, Signable, sensitive_value},
        secrets::Secret,
    },
    model::{Code, Notice, credentials},
};

/// It does not hold the library's error, which can quote a header.
#[derive(Debug, thiserror::Error)]
pub enum SignError {
    #[error("The request could not be signed with these AWS keys.")]
    Aws,
    #[error("The server's Digest challenge is malformed, or names an unknown algorithm.")]
    DigestChallenge,
    #[error("The HMAC could not be put into its header.")]
    Hmac,
    #[error("The JWT could not be signed with this key and these claims.")]
    Jwt,
    #[error("The request could not be signed with this OAuth 1 key.")]
    OAuth1,
}

impl From<SignError> for Notice {
    fn from(error: SignError) -> Self {
        Self::new(Code::Auth, error.to_string())
    }
}

/// What signs one try of a request.
#[derive(Default)]
pub struct Signature {
    pub changes: HopChanges,
    /// The texts in those changes that a response must not show.
    pub credentials: Vec<Secret>,
}

impl Signature {
    /// For headers whose credential is what follows the scheme in `Authorization`.
    fn in_authorization(headers: HeaderMap) -> Self {
        let mut found = Vec::new();
        if let Some(value) = headers.get(AUTHORIZATION) {
            let text = String::from_utf8_lossy(value.as_bytes());
            for range in credentials::in_header("Authorization", &text) {
                found.push(text[range].into());
            }
        }
        Self {
            changes: headers.into(),
            credentials: found,
        }
    }
}

pub enum Signer {
    Digest(DigestLogin),
    Aws(AwsSigner),
    Hmac(HmacSigner),
    Jwt(JwtSigner),
    OAuth1(Box<OAuth1Signer>),
}

impl Signer {
    /// For the first try of a request.
    pub fn sign(&self, request: Signable) -> Result<Signature, SignError> {
        match self {
            Self::Aws(signer) => signer.sign(request).map(Signature::in_authorization),
            Self::Hmac(signer) => signer.sign(request),
            Self::Jwt(signer) => signer.sign(),
            Self::OAuth1(signer) => signer.sign(request),
            // Digest has nothing to say until the server has sent its challenge.
            Self::Digest(_) => Ok(Signature::default()),
        }
    }

    /// For another try after a 401. If it has no headers, that try is of no use.
    pub fn answer(
        &self,
        request: Signable,
        challenge_headers: &HeaderMap,
    ) -> Result<Signature, SignError> {
        match self {
            Self::Digest(login) => {
                let headers = login.answer(request, challenge_headers)?;
                Ok(Signature::in_authorization(headers))
            }
            Self::Aws(_) | Self::Hmac(_) | Self::Jwt(_) | Self::OAuth1(_) => {
                Ok(Signature::default())
            }
        }
    }
}
