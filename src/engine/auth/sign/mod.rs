//! Auth that is computed last, over the final bytes of a request.

mod aws;
mod digest;

use http::{HeaderMap, HeaderValue};

pub use self::{
    aws::{AwsSigner, is_s3},
    digest::DigestLogin,
};
use crate::{
    engine::http::Signable,
    model::{Code, Notice},
};

/// It does not hold the library's error, which can quote a header.
#[derive(Debug, thiserror::Error)]
pub enum SignError {
    #[error("The request could not be signed with these AWS keys.")]
    Aws,
    #[error("The server's Digest challenge is malformed, or names an unknown algorithm.")]
    DigestChallenge,
}

impl From<SignError> for Notice {
    fn from(error: SignError) -> Self {
        Self::new(Code::Auth, error.to_string())
    }
}

pub enum Signer {
    Digest(DigestLogin),
    Aws(AwsSigner),
}

impl Signer {
    /// The headers to add to the first try of a request.
    pub fn sign(&self, request: Signable) -> Result<HeaderMap, SignError> {
        match self {
            Self::Aws(signer) => signer.sign(request),
            // Digest has nothing to say until the server has sent its challenge.
            Self::Digest(_) => Ok(HeaderMap::new()),
        }
    }

    /// The headers with which to try again after a 401. Without any, a second try is of no use.
    pub fn answer(
        &self,
        request: Signable,
        challenge_headers: &HeaderMap,
    ) -> Result<HeaderMap, SignError> {
        match self {
            Self::Digest(login) => login.answer(request, challenge_headers),
            Self::Aws(_) => Ok(HeaderMap::new()),
        }
    }
}

/// `None` if the text cannot be the value of a header.
fn sensitive_value(text: &str) -> Option<HeaderValue> {
    let mut value = HeaderValue::from_bytes(text.as_bytes()).ok()?;
    value.set_sensitive(true);
    Some(value)
}
