//! The authorization code grant, with PKCE: the two steps around a person's visit to the provider.

use base64::prelude::*;
use chrono::Duration;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use url::Url;

use super::TokenClient;
use crate::{
    engine::{
        redact::View,
        variables::{NewOutput, Resolved},
    },
    model::{Error, Grant, OutputKind, OutputOptions, Result, json, now, require},
};

const TIME_TO_CONSENT: Duration = Duration::minutes(15);

/// A person who is about to be sent to the provider.
pub struct ConsentRequest<'a> {
    /// Where the provider sends the browser back to.
    pub redirect_uri: &'a str,
}

/// What the provider sent a person's browser back with.
pub struct Consent<'a> {
    pub state: &'a str,
    pub code: &'a str,
}

/// It waits among the person's outputs, so that any replica can finish what another began. It does
/// not travel in `state`, which some providers cut at 128 characters.
#[derive(Serialize, Deserialize)]
struct PendingConsent {
    state: String,
    verifier: String,
    redirect_uri: String,
}

impl TokenClient<'_, '_> {
    /// The provider's page to send the browser to.
    pub fn consent_url(&mut self, request: &ConsentRequest) -> Result<Url> {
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
            state: random_text(),
            verifier: random_text(),
            redirect_uri: request.redirect_uri.into(),
        };
        let challenge = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&pending.verifier));
        self.keep_pending(&pending)?;

        let query = [
            ("response_type", "code"),
            ("client_id", source.client_id.expose()),
            ("redirect_uri", request.redirect_uri),
            ("scope", source.scope.expose()),
            ("audience", source.audience.expose()),
            ("code_challenge", &challenge),
            ("code_challenge_method", "S256"),
            ("state", &pending.state),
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
        let Some(pending) = self
            .pending()
            .filter(|pending| pending.state == consent.state)
        else {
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
                self.forget_pending();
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

    /// It takes the place of an earlier one for the same auth.
    fn keep_pending(&mut self, pending: &PendingConsent) -> Result<()> {
        let output = NewOutput {
            environments: self.variables.environments(),
            value: json::text(pending).into(),
            expires_at: Some(now() + TIME_TO_CONSENT),
            options: OutputOptions::new(OutputKind::Consent, self.output_name()),
        };
        let session = &mut *self.variables.session;
        session.outputs.put(&session.keyring, output)?;
        Ok(())
    }

    fn pending(&self) -> Option<PendingConsent> {
        let session = &*self.variables.session;
        let environments = self.variables.environments();
        let output = session
            .outputs
            .get(environments, OutputKind::Consent, &self.output_name());
        let output = output.filter(|output| output.is_live(now()))?;
        session.keyring.open_json(output)
    }

    fn forget_pending(&mut self) {
        let environments = self.variables.environments();
        let name = self.output_name();
        let outputs = &mut self.variables.session.outputs;
        outputs.remove(environments, OutputKind::Consent, &name);
    }
}

fn random_text() -> String {
    BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
}
