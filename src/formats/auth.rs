//! What the readers and writers share about auth.

use crate::model::{ApiKey, Auth, KeyPlace};

/// An item's own auth, or the one around it if it inherits.
pub fn effective<'a>(own: &'a Auth, inherited: &'a Auth) -> &'a Auth {
    if own.inherits() { inherited } else { own }
}

pub fn key_in_header(name: impl Into<String>, value: String) -> Auth {
    Auth::ApiKey(ApiKey {
        name: name.into(),
        value,
        place: KeyPlace::Header,
    })
}

pub fn key_in_query(name: impl Into<String>, value: String) -> Auth {
    Auth::ApiKey(ApiKey {
        name: name.into(),
        value,
        place: KeyPlace::Query,
    })
}

pub fn key_in_cookie(name: &str, value: &str) -> Auth {
    key_in_header("Cookie", format!("{name}={value}"))
}
