//! The operator's key, which wraps the data key. It is never in the database.

use base64::prelude::*;
use zeroize::Zeroizing;

use super::cipher::{Cipher, KeyBytes, key_from_slice, random_key};
use crate::model::{Error, Result, Sealed, Uuid};

const MASTER_KEY_ID: u32 = 0;
/// A wrapped data key belongs to no row.
const NO_ROW: Uuid = Uuid::nil();

pub struct MasterKey(Cipher);

impl MasterKey {
    /// A new key, as the text that [`MasterKey::parse`] reads.
    pub fn generate() -> Zeroizing<String> {
        let key = random_key();
        Zeroizing::new(BASE64_STANDARD.encode(key.as_slice()))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let malformed = || Error::Invalid("A master key is 32 bytes in base64.".into());

        let decoded = BASE64_STANDARD.decode(text.trim());
        let bytes = Zeroizing::new(decoded.map_err(|_| malformed())?);
        let key = key_from_slice(&bytes).ok_or_else(malformed)?;
        Ok(Self(Cipher::new(MASTER_KEY_ID, &key)))
    }

    /// Makes a data key and returns it wrapped.
    pub fn new_data_key(&self) -> Sealed {
        self.wrap_data_key(&random_key())
    }

    /// The same data key, wrapped under another master key.
    pub fn rewrap(&self, wrapped: &Sealed, new: &Self) -> Result<Sealed> {
        let data_key = self.unwrap_data_key(wrapped)?;
        Ok(new.wrap_data_key(&data_key))
    }

    fn wrap_data_key(&self, data_key: &KeyBytes) -> Sealed {
        self.0.seal(&[data_key.as_slice()], NO_ROW)
    }

    pub(super) fn unwrap_data_key(&self, wrapped: &Sealed) -> Result<KeyBytes> {
        let wrong_key = || {
            let message = "The master key is not the one that this database was sealed with.";
            Error::Invalid(message.into())
        };

        let bytes = self.0.open(wrapped, NO_ROW).ok_or_else(wrong_key)?;
        key_from_slice(&Zeroizing::new(bytes)).ok_or_else(wrong_key)
    }
}
