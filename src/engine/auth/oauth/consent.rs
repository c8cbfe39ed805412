//! The authorization code grant, with PKCE: the two steps around a person's visit to the provider.

use base64::prelude::*;
use chrono::Duration;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;

use super::TokenClient;
use crate::{
    engine::{redact::View, variables::Resolved},
    model::{DateTime, Environments, Error, Grant, Result, Sealed, Uuid, json, now, require},
};

const TIME_TO_CONSENT: Duration = Duration::minutes(15);

/// A person who is about to be sent to the provider.
pub struct ConsentRequest<'a> {
    pub account: Uuid,
    /// Where the provider sends the browser back to.
    pub redirect_uri: &'a str,
}

/// What the provider sent a person's browser back with.
pub struct Consent<'a> {
    pub account: Uuid,
    pub state: &'a str,
    pub code: &'a str,
}

/// It travels sealed in `state`, so that any replica can finish what another began.
#[derive(Serialize, Deserialize)]
struct PendingConsent {
    verifier: String,
    redirect_uri: String,
    key: String,
    environments: Environments,
    expires_at: DateTime,
}

impl TokenClient<'_, '_> {
    /// The provider's page to send the browser to.
    pub fn consent_url(&self, request: &ConsentRequest) -> Result<Url> {
        let source = self.source;
        let Some(page) = &source.consent_page else {
            return Err(Self::not_by_consent());
        };
        let mut shown = page
            .parts()
            .chain([&source.client_id, &source.scope, &source.audience]);
        require!(
            !shown.any(Resolved::has_masked),
            "The browser sees `authUrl`, `clientId`, `scope` and `audience`, so they cannot hold a \
             secret."
        );
        let Some(mut url) = page.parsed.clone() else {
            return Err(Error::Invalid("`authUrl` is not valid.".into()));
        };

        let pending = PendingConsent {
            verifier: BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()),
            redirect_uri: request.redirect_uri.into(),
            key: self.output_name(),
            environments: self.variables.environments(),
            expires_at: now() + TIME_TO_CONSENT,
        };
        let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&pending.verifier));
        let sealed = self
            .variables
            .session
            .keyring
            .seal(&json::text(&pending).into(), request.account);
        let state = BASE64_URL_SAFE_NO_PAD.encode(sealed.0);

        let query = [
            ("response_type", "code"),
            ("client_id", source.client_id.expose()),
            ("redirect_uri", request.redirect_uri),
            ("scope", source.scope.expose()),
            ("audience", source.audience.expose()),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
            ("state", &state),
        ];
        let given = query.into_iter().filter(|(_, value)| !value.is_empty());
        url.query_pairs_mut().extend_pairs(given);
        Ok(url)
    }

    /// Trades a person's consent for a token, which is left among their outputs.
    pub async fn redeem(&mut self, consent: &Consent<'_>) -> Result<()> {
        if self.source.grant != Grant::AuthorizationCode {
            return Err(Self::not_by_consent());
        }
        let Some(pending) = self.open_state(consent) else {
            let message = "`state` has expired, or is for another member, auth or environment.";
            return Err(Error::Invalid(message.into()));
        };
        let form = [
            ("grant_type", "authorization_code"),
            ("code", consent.code),
            ("redirect_uri", &pending.redirect_uri),
            ("code_verifier", &pending.verifier),
        ];

        let mut slot = self.lock_slot().await;
        match self.call(&form, None).await {
            Ok(token) => {
                self.keep(&mut slot, token);
                Ok(())
            }
            Err(failure) => {
                let message = failure.into_notice("No token was issued.").message;
                Err(Error::Invalid(
                    self.variables.secrets.mask().redact(&message, View::Reply),
                ))
            }
        }
    }

    pub fn not_by_consent() -> Error {
        Error::Invalid(
            "This request's auth is not OAuth 2 with the authorizationCode grant.".into(),
        )
    }

    fn open_state(&self, consent: &Consent) -> Option<PendingConsent> {
        let sealed = Sealed(BASE64_URL_SAFE_NO_PAD.decode(consent.state).ok()?);
        let text = self
            .variables
            .session
            .keyring
            .open(&sealed, consent.account)
            .ok()?;
        let pending: PendingConsent = serde_json::from_str(text.expose()).ok()?;

        let fits = pending.expires_at > now()
            && pending.key == self.output_name()
            && pending.environments == self.variables.environments();
        fits.then_some(pending)
    }
}
