//! The cipher, and the format of a sealed value.
//!
//! ```text
//! format (1 byte) | key id (4, big-endian) | nonce (24) | XChaCha20-Poly1305 ciphertext | tag (16)
//! ```
//!
//! The format, the key id and the id of the value's row are authenticated, so a value that is
//! copied to another row does not open there.

use chacha20poly1305::{
    XChaCha20Poly1305, XNonce,
    aead::{Aead, AeadInOut, KeyInit, Payload},
};
use zeroize::Zeroizing;

use crate::model::{Sealed, Uuid};

const FORMAT: u8 = 1;

pub type KeyBytes = Zeroizing<[u8; 32]>;

pub fn random_key() -> KeyBytes {
    Zeroizing::new(rand::random())
}

/// `None` unless there are exactly as many bytes as a key has.
pub fn key_from_slice(bytes: &[u8]) -> Option<KeyBytes> {
    let key = bytes.try_into().ok()?;
    Some(Zeroizing::new(key))
}

pub struct Cipher {
    key_id: u32,
    algorithm: XChaCha20Poly1305,
}

impl Cipher {
    pub fn new(key_id: u32, key: &KeyBytes) -> Self {
        let key: &[u8; 32] = key;
        Self {
            key_id,
            algorithm: XChaCha20Poly1305::new(key.into()),
        }
    }

    /// Seals the parts as one value. They are joined in the buffer where they are encrypted, so a
    /// large body is copied only once.
    pub fn seal(&self, parts: &[&[u8]], row: Uuid) -> Sealed {
        let associated_data = self.associated_data(row);
        let nonce: [u8; Sealed::NONCE] = rand::random();
        let text_start = Sealed::PREFIX + Sealed::NONCE;
        let text_length: usize = parts.iter().map(|part| part.len()).sum();

        let mut sealed = Vec::with_capacity(text_start + text_length + Sealed::TAG);
        sealed.extend_from_slice(&associated_data[..Sealed::PREFIX]);
        sealed.extend_from_slice(&nonce);
        for part in parts {
            sealed.extend_from_slice(part);
        }

        let text = &mut sealed[text_start..];
        let tag = self
            .algorithm
            .encrypt_inout_detached(&nonce.into(), &associated_data, text.into())
            .expect("the limits keep a value far below 256 GiB");
        sealed.extend_from_slice(&tag);
        Sealed(sealed)
    }

    /// `None` if the value was changed, or was sealed for another row or under another key.
    pub fn open(&self, sealed: &Sealed, row: Uuid) -> Option<Vec<u8>> {
        let associated_data = self.associated_data(row);
        let after_prefix = sealed.0.strip_prefix(&associated_data[..Sealed::PREFIX])?;
        let (nonce, ciphertext) = after_prefix.split_at_checked(Sealed::NONCE)?;

        let nonce = XNonce::try_from(nonce).ok()?;
        let payload = Payload {
            msg: ciphertext,
            aad: &associated_data,
        };
        self.algorithm.decrypt(&nonce, payload).ok()
    }

    /// The prefix of a sealed value, followed by the id of its row.
    fn associated_data(&self, row: Uuid) -> Vec<u8> {
        let key_id = self.key_id.to_be_bytes();
        [[FORMAT].as_slice(), &key_id, row.as_bytes()].concat()
    }
}
