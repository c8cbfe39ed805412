//! Seals values for storage under the data key, which the master key wraps.

mod archive;
mod cipher;
mod master_key;
#[cfg(test)]
mod tests;

use hmac::{Hmac, KeyInit, Mac};
use serde::de::DeserializeOwned;
use sha2::Sha256;

use self::cipher::{Cipher, KeyBytes, random_key};
pub use self::{archive::Archived, master_key::MasterKey};
use super::{RevealRight, Revealed, Secret};
use crate::model::{Error, Output, Result, Sealed, StoredValue, Uuid, Variable};

pub struct Keyring {
    cipher: Cipher,
    /// Its key is derived from the data key, so fingerprints outlast a change of master key.
    fingerprinter: Hmac<Sha256>,
}

impl Keyring {
    pub fn unlock(master: &MasterKey, id: u32, wrapped: &Sealed) -> Result<Self> {
        let data_key = master.unwrap_data_key(wrapped)?;
        Ok(Self::new(id, &data_key))
    }

    /// For a run with no server, where nothing is stored.
    pub fn ephemeral() -> Self {
        Self::new(0, &random_key())
    }

    fn new(key_id: u32, data_key: &KeyBytes) -> Self {
        let fingerprint_key = hmac_with_key(data_key.as_slice())
            .chain_update("hushpost fingerprint")
            .finalize()
            .into_bytes();
        Self {
            cipher: Cipher::new(key_id, data_key),
            fingerprinter: hmac_with_key(&fingerprint_key),
        }
    }

    pub fn seal(&self, secret: &Secret, row: Uuid) -> Sealed {
        self.cipher.seal(&[secret.expose().as_bytes()], row)
    }

    pub(in crate::engine) fn open(&self, sealed: &Sealed, row: Uuid) -> Result<Secret> {
        let bytes = self.cipher.open(sealed, row).ok_or_else(damaged)?;
        let text = String::from_utf8(bytes).map_err(|_| damaged())?;
        Ok(Secret::from(text))
    }

    /// What an output holds as JSON, such as a cookie or a token. `None` if it is damaged.
    pub(in crate::engine) fn open_json<T: DeserializeOwned>(&self, output: &Output) -> Option<T> {
        let text = self.open(&output.value, output.id).ok()?;
        serde_json::from_str(text.expose()).ok()
    }

    /// The same secret for another row, as a copy needs it.
    pub fn reseal(&self, sealed: &Sealed, old_row: Uuid, new_row: Uuid) -> Result<Sealed> {
        Ok(self.seal(&self.open(sealed, old_row)?, new_row))
    }

    pub fn seal_file(&self, content: &[u8], row: Uuid) -> Sealed {
        self.cipher.seal(&[content], file_row(row))
    }

    pub fn open_file(&self, sealed: &Sealed, row: Uuid) -> Result<Vec<u8>> {
        self.cipher.open(sealed, file_row(row)).ok_or_else(damaged)
    }

    pub fn reveal(&self, variable: &Variable, _proof: &impl RevealRight) -> Result<Revealed> {
        let value = match &variable.value {
            StoredValue::Plain(text) => Secret::from(text.as_str()),
            StoredValue::Secret(sealed) => self.open(sealed, variable.id)?,
        };
        Ok(Revealed::new(value))
    }

    /// Tells two values of a variable apart without telling anything about them.
    pub(in crate::engine) fn fingerprint(&self, variable: Uuid, text: &str) -> String {
        let mut fingerprinter = self.fingerprinter.clone();
        fingerprinter.update(variable.as_bytes());
        fingerprinter.update(text.as_bytes());
        hex::encode(fingerprinter.finalize().into_bytes())
    }
}

/// A file is sealed for the inverse of its row's id. That keeps [`Keyring::open_file`], which
/// returns plain bytes, from opening a secret.
fn file_row(row: Uuid) -> Uuid {
    Uuid::from_u128(!row.as_u128())
}

fn hmac_with_key(key: &[u8]) -> Hmac<Sha256> {
    Hmac::new_from_slice(key).expect("HMAC takes a key of any length")
}

fn damaged() -> Error {
    Error::Unavailable("A sealed value in the database is damaged and cannot be opened.".into())
}
