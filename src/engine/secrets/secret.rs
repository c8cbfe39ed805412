//! The one type that holds a secret in plain.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::model::MASK;

/// Anyone can make one; only the engine can read it. It is wiped when dropped.
#[derive(Clone, Default, Deserialize)]
#[serde(transparent)]
pub struct Secret(Zeroizing<String>);

impl Secret {
    pub(in crate::engine) fn expose(&self) -> &str {
        &self.0
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }
}

impl From<Zeroizing<String>> for Secret {
    fn from(text: Zeroizing<String>) -> Self {
        Self(text)
    }
}

impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(MASK)
    }
}

/// Proof that a caller may read secrets. The layer that checks access implements it, and the
/// engine gives out a secret's text only against it.
pub trait RevealRight {}

/// A secret on its way to someone who asked for it and may see it. It can only be serialized.
#[derive(Serialize, ToSchema)]
pub struct Revealed {
    #[schema(value_type = String)]
    value: Zeroizing<String>,
}

impl Revealed {
    pub(in crate::engine) fn new(secret: Secret) -> Self {
        Self { value: secret.0 }
    }
}
