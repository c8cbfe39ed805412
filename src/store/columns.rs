//! How enums and JSON are kept in text columns.

use serde::{
    Serialize,
    de::{DeserializeOwned, value},
};

use crate::model::{Error, Result, json};

/// The text that an enum's variant has in a column, which is its name in the API.
pub(super) fn word(variant: impl Serialize) -> String {
    json::word(&variant)
}

pub(super) fn from_word<T: DeserializeOwned>(word: &str) -> Result<T> {
    let deserializer = value::StrDeserializer::<value::Error>::new(word);
    T::deserialize(deserializer).map_err(|_| unreadable())
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|_| unreadable())
}

/// It leaves the cause out, because a parser's error may quote the row.
pub(super) fn unreadable() -> Error {
    let message = "A row in the database is damaged, or was written by a newer hushpost.";
    Error::Unavailable(message.into())
}
