//! A sign-on that waits for its person to come back from the provider.
//!
//! It travels sealed in a cookie. So only the browser that began it can finish it, any replica can
//! do that, and beginning one stores nothing.

use base64::prelude::*;
use chrono::Duration;
use openidconnect::{Nonce, PkceCodeChallenge, PkceCodeVerifier};
use serde::{Deserialize, Serialize};

use crate::{
    engine::secrets::Keyring,
    model::{DateTime, Sealed, Uuid, json, now},
};

/// It is sealed for an id that no row has, so no stored secret opens as one.
const SEALED_FOR: Uuid = Uuid::from_bytes(*b"hushpost sign-on");

#[derive(Serialize, Deserialize)]
pub struct PendingSignOn {
    /// All its bits are random.
    pub id: Uuid,
    pub expires_at: DateTime,
    /// The path of the page that the person asked for.
    pub return_to: String,
    pub(super) redirect_uri: String,
    nonce: String,
    verifier: String,
}

impl PendingSignOn {
    pub const LIFETIME: Duration = Duration::minutes(15);

    pub fn new(redirect_uri: String, return_to: String) -> Self {
        let (_challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        Self {
            id: Uuid::from_bytes(rand::random()),
            expires_at: now() + Self::LIFETIME,
            return_to,
            redirect_uri,
            nonce: Nonce::new_random().secret().clone(),
            verifier: verifier.into_secret(),
        }
    }

    pub fn state(&self) -> String {
        self.id.simple().to_string()
    }

    pub fn seal(&self, keyring: &Keyring) -> String {
        let sealed = keyring.seal(&json::text(self).into(), SEALED_FOR);
        BASE64_URL_SAFE_NO_PAD.encode(sealed.0)
    }

    /// `None` unless this server sealed it, for this `state`, and it has not expired.
    pub fn open(keyring: &Keyring, text: &str, state: &str) -> Option<Self> {
        let sealed = Sealed(BASE64_URL_SAFE_NO_PAD.decode(text).ok()?);
        let opened = keyring.open(&sealed, SEALED_FOR).ok()?;
        let pending: Self = serde_json::from_str(opened.expose()).ok()?;

        let holds = pending.state() == state && now() < pending.expires_at;
        holds.then_some(pending)
    }

    pub(super) fn nonce(&self) -> Nonce {
        Nonce::new(self.nonce.clone())
    }

    pub(super) fn verifier(&self) -> PkceCodeVerifier {
        PkceCodeVerifier::new(self.verifier.clone())
    }

    pub(super) fn challenge(&self) -> PkceCodeChallenge {
        PkceCodeChallenge::from_code_verifier_sha256(&self.verifier())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_opens_only_until_it_expires() {
        let keyring = Keyring::ephemeral();
        let opens = |pending: &PendingSignOn| {
            PendingSignOn::open(&keyring, &pending.seal(&keyring), &pending.state()).is_some()
        };
        let mut pending = PendingSignOn::new("https://example.test/back".into(), "/".into());
        assert!(opens(&pending));

        pending.expires_at = now();
        assert!(!opens(&pending));
    }
}
