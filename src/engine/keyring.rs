//! Seals values for storage.
//!
//! A sealed value is `format (1 byte) | key id (4, big-endian) | nonce (24) | XChaCha20-Poly1305 ciphertext`.
//! The first five bytes and the id of the value's row are authenticated, so a value opens in no other row.

use base64::prelude::*;
use chacha20poly1305::{
    XChaCha20Poly1305, XNonce,
    aead::{Aead, AeadInOut, KeyInit, Payload},
};
use hmac::{Hmac, Mac};
use sha2::Sha256;
use zeroize::Zeroizing;

use super::{RevealRight, Revealed, Secret};
use crate::model::{Error, Execution, Result, Sealed, StoredValue, Uuid, Variable, json};

const FORMAT: u8 = 1;
const PREFIX: usize = Sealed::PREFIX;
const NONCE: usize = Sealed::NONCE;
const TAG: usize = Sealed::TAG;

type KeyBytes = Zeroizing<[u8; 32]>;

struct Key {
    id: u32,
    cipher: XChaCha20Poly1305,
}

impl Key {
    fn new(id: u32, bytes: &KeyBytes) -> Self {
        Self {
            id,
            cipher: XChaCha20Poly1305::new((&**bytes).into()),
        }
    }

    fn context(&self, row: Uuid) -> Vec<u8> {
        [&[FORMAT][..], &self.id.to_be_bytes(), row.as_bytes()].concat()
    }

    fn seal(&self, parts: &[&[u8]], row: Uuid) -> Sealed {
        let (context, nonce) = (self.context(row), rand::random::<[u8; NONCE]>());
        let mut sealed = Vec::with_capacity(
            PREFIX + NONCE + parts.iter().map(|part| part.len()).sum::<usize>() + TAG,
        );
        for part in [&context[..PREFIX], &nonce].iter().chain(parts) {
            sealed.extend_from_slice(part);
        }
        let text = &mut sealed[PREFIX + NONCE..];
        let tag = self
            .cipher
            .encrypt_inout_detached(&nonce.into(), &context, text.into());
        sealed.extend_from_slice(&tag.expect("the limits keep a value far below 256 GiB"));
        Sealed(sealed)
    }

    fn open(&self, sealed: &Sealed, row: Uuid) -> Option<Vec<u8>> {
        let aad = &self.context(row);
        let (nonce, msg) = sealed
            .0
            .strip_prefix(&aad[..PREFIX])?
            .split_at_checked(NONCE)?;
        self.cipher
            .decrypt(&XNonce::try_from(nonce).ok()?, Payload { msg, aad })
            .ok()
    }
}

/// Wraps the data key. It is never in the database.
pub struct MasterKey(Key);

impl MasterKey {
    /// A new key, as the text that [`MasterKey::parse`] reads.
    pub fn generate() -> Zeroizing<String> {
        BASE64_STANDARD.encode(*random_key()).into()
    }

    pub fn parse(text: &str) -> Result<Self> {
        let bytes = BASE64_STANDARD
            .decode(text.trim())
            .map(Zeroizing::new)
            .unwrap_or_default();
        let bytes = key_bytes(&bytes)
            .ok_or_else(|| Error::Invalid("A master key is 32 bytes in base64.".into()))?;
        Ok(Self(Key::new(0, &bytes)))
    }

    /// Makes a data key and returns it wrapped.
    pub fn new_data_key(&self) -> Sealed {
        self.0.seal(&[&*random_key()], Uuid::nil())
    }

    /// The same data key, wrapped under another master key.
    pub fn rewrap(&self, wrapped: &Sealed, new: &Self) -> Result<Sealed> {
        Ok(new.0.seal(&[&*self.unwrap(wrapped)?], Uuid::nil()))
    }

    fn unwrap(&self, wrapped: &Sealed) -> Result<KeyBytes> {
        let bytes = self
            .0
            .open(wrapped, Uuid::nil())
            .map(Zeroizing::new)
            .and_then(|bytes| key_bytes(&bytes));
        bytes.ok_or_else(|| {
            Error::Invalid(
                "The master key is not the one that this database was sealed with.".into(),
            )
        })
    }
}

fn random_key() -> KeyBytes {
    Zeroizing::new(rand::random())
}

fn key_bytes(bytes: &[u8]) -> Option<KeyBytes> {
    <[u8; 32]>::try_from(bytes).ok().map(Zeroizing::new)
}

/// An execution in the form that the database holds.
#[derive(Clone)]
pub struct Archived {
    pub id: Uuid,
    pub project_id: Uuid,
    pub request_id: Uuid,
    pub run_id: Option<Uuid>,
    pub overrides: Vec<String>,
    /// JSON, without the bodies and the overrides.
    pub record: String,
    pub bodies: Sealed,
}

pub struct Keyring {
    key: Key,
    /// Keyed by a key that is derived from the data key, so it does not change when the master key does.
    hasher: Hmac<Sha256>,
}

impl Keyring {
    pub fn unlock(master: &MasterKey, id: u32, wrapped: &Sealed) -> Result<Self> {
        Ok(Self::from_bytes(id, &master.unwrap(wrapped)?))
    }

    /// For a run with no server, where nothing is stored.
    pub fn ephemeral() -> Self {
        Self::from_bytes(0, &random_key())
    }

    /// The row's id is inverted for a file, so that `open_file`, which returns plain bytes, opens no secret.
    pub fn seal_file(&self, content: &[u8], row: Uuid) -> Sealed {
        self.key.seal(&[content], Uuid::from_u128(!row.as_u128()))
    }

    pub fn open_file(&self, sealed: &Sealed, row: Uuid) -> Result<Vec<u8>> {
        self.key
            .open(sealed, Uuid::from_u128(!row.as_u128()))
            .ok_or_else(damaged)
    }

    fn from_bytes(id: u32, bytes: &KeyBytes) -> Self {
        let keyed = |key: &[u8]| {
            Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length")
        };
        let derived = keyed(&**bytes)
            .chain_update("hushpost fingerprint")
            .finalize()
            .into_bytes();
        Self {
            key: Key::new(id, bytes),
            hasher: keyed(&derived),
        }
    }

    /// Tells two values of a variable apart without telling anything about them.
    pub(super) fn fingerprint(&self, variable: Uuid, text: &str) -> String {
        hex::encode(
            self.hasher
                .clone()
                .chain_update(variable)
                .chain_update(text)
                .finalize()
                .into_bytes(),
        )
    }

    pub fn seal(&self, secret: &Secret, row: Uuid) -> Sealed {
        self.key.seal(&[secret.expose().as_bytes()], row)
    }

    pub fn open(&self, sealed: &Sealed, row: Uuid) -> Result<Secret> {
        let text = self
            .key
            .open(sealed, row)
            .and_then(|bytes| String::from_utf8(bytes).ok());
        text.map(Secret::from).ok_or_else(damaged)
    }

    pub fn reveal(&self, variable: &Variable, _: &impl RevealRight) -> Result<Revealed> {
        Ok(Revealed::new(match &variable.value {
            StoredValue::Plain(text) => text.as_str().into(),
            StoredValue::Secret(sealed) => self.open(sealed, variable.id)?,
        }))
    }

    /// The bodies are `length of the request's (8 bytes, big-endian; all ones for none) | request | response`.
    pub(super) fn archive(&self, mut execution: Execution) -> Archived {
        let request = execution.request.body.take();
        let response = execution
            .response
            .as_mut()
            .and_then(|response| response.body.take())
            .unwrap_or_default();
        let length = request
            .as_ref()
            .map_or(u64::MAX, |body| body.len() as u64)
            .to_be_bytes();
        let id = execution.header.id;
        Archived {
            id,
            project_id: execution.header.project_id,
            request_id: execution.header.request_id,
            run_id: execution.header.run_id,
            overrides: std::mem::take(&mut execution.overrides),
            bodies: self.key.seal(
                &[
                    &length,
                    request.unwrap_or_default().as_bytes(),
                    response.as_bytes(),
                ],
                id,
            ),
            record: json::text(&execution),
        }
    }

    /// Puts the bodies back into an execution that was read from history.
    pub fn restore_bodies(&self, execution: &mut Execution, bodies: &Sealed) -> Result<()> {
        let bytes = self
            .key
            .open(bodies, execution.header.id)
            .ok_or_else(damaged)?;
        let (length, text) = bytes.split_first_chunk::<8>().ok_or_else(damaged)?;
        let text = str::from_utf8(text).map_err(|_| damaged())?;
        let split = text.split_at_checked(u64::from_be_bytes(*length) as usize);
        execution.request.body = split.map(|(request, _)| request.to_owned());
        if let Some(response) = &mut execution.response {
            response.body = Some(split.map_or(text, |(_, response)| response).to_owned());
        }
        Ok(())
    }
}

fn damaged() -> Error {
    Error::Unavailable("A sealed value in the database is damaged and cannot be opened.".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::new_id;

    #[test]
    fn a_value_opens_only_whole_in_its_row_and_under_its_key() {
        let [master, other] = [(); 2].map(|()| MasterKey::parse(&MasterKey::generate()).unwrap());
        let wrapped = master.new_data_key();
        assert!(Keyring::unlock(&other, 1, &wrapped).is_err());

        let (keyring, row) = (Keyring::unlock(&master, 1, &wrapped).unwrap(), new_id());
        let sealed = keyring.seal(&"fake-secret".into(), row);
        assert_eq!(keyring.open(&sealed, row).unwrap().expose(), "fake-secret");
        assert_eq!(
            format!("{:?}", keyring.open(&sealed, row).unwrap()),
            "********"
        );
        assert!(keyring.open(&sealed, new_id()).is_err());
        for at in 0..sealed.0.len() {
            let mut changed = sealed.clone();
            changed.0[at] ^= 1;
            assert!(keyring.open(&changed, row).is_err());
            assert!(keyring.open(&Sealed(sealed.0[..at].to_vec()), row).is_err());
        }
    }
}
