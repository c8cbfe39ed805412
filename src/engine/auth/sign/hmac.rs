//! An HMAC over a message that the team composes, sent in a header.

use base64::prelude::*;
use hmac::{Hmac, KeyInit, Mac};
use http::{HeaderMap, HeaderName};
use sha1::Sha1;
use sha2::{Sha256, Sha512};

use super::{SignError, Signable, Signature, sensitive_value};
use crate::{
    engine::secrets::Secret,
    model::{HmacAlgorithm, SignatureEncoding},
};

/// What `{{$request.…}}` stands for.
#[derive(Clone, Copy)]
pub enum RequestPart {
    Method,
    Path,
    Query,
    Body,
}

impl RequestPart {
    /// Takes a placeholder's name without its `$`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "request.method" => Some(Self::Method),
            "request.path" => Some(Self::Path),
            "request.query" => Some(Self::Query),
            "request.body" => Some(Self::Body),
            _ => None,
        }
    }

    fn bytes_in(self, request: Signable<'_>) -> &[u8] {
        match self {
            Self::Method => request.method.as_str().as_bytes(),
            Self::Path => request.url.path().as_bytes(),
            Self::Query => request.url.query().unwrap_or_default().as_bytes(),
            Self::Body => request.body,
        }
    }
}

pub enum MessagePiece<Text> {
    Text(Text),
    Request(RequestPart),
}

pub struct HmacSigner {
    pub key: Secret,
    pub algorithm: HmacAlgorithm,
    pub message: Vec<MessagePiece<Secret>>,
    pub encoding: SignatureEncoding,
    pub header: Secret,
    pub prefix: Secret,
}

impl HmacSigner {
    pub fn sign(&self, request: Signable) -> Result<Signature, SignError> {
        let mut pieces = Vec::new();
        for piece in &self.message {
            pieces.push(match piece {
                MessagePiece::Text(text) => text.expose().as_bytes(),
                MessagePiece::Request(part) => part.bytes_in(request),
            });
        }

        let digest = hmac(self.algorithm, &self.key, &pieces);
        let encoded = match self.encoding {
            SignatureEncoding::Hex => hex::encode(digest),
            SignatureEncoding::Base64 => BASE64_STANDARD.encode(digest),
        };

        let name = HeaderName::try_from(self.header.expose()).map_err(|_| SignError::Hmac)?;
        let value = [self.prefix.expose(), &encoded].concat();
        let value = sensitive_value(value.trim_ascii_start()).ok_or(SignError::Hmac)?;
        Ok(Signature {
            changes: HeaderMap::from_iter([(name, value)]).into(),
            credentials: vec![encoded.into()],
        })
    }
}

/// The HMAC of the pieces, one after another.
pub fn hmac(algorithm: HmacAlgorithm, key: &Secret, pieces: &[&[u8]]) -> Vec<u8> {
    match algorithm {
        HmacAlgorithm::Sha256 => compute::<Hmac<Sha256>>(key, pieces),
        HmacAlgorithm::Sha512 => compute::<Hmac<Sha512>>(key, pieces),
        HmacAlgorithm::Sha1 => compute::<Hmac<Sha1>>(key, pieces),
    }
}

fn compute<M: Mac + KeyInit>(key: &Secret, pieces: &[&[u8]]) -> Vec<u8> {
    let key = key.expose().as_bytes();
    let mut mac = M::new_from_slice(key).expect("HMAC takes a key of any length");
    for piece in pieces {
        mac.update(piece);
    }
    mac.finalize().into_bytes().to_vec()
}
