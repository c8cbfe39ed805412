//! OAuth's authorization code grant, with PKCE: the two steps around a person's visit to the provider.

use base64::{Engine as _, prelude::*};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Execution;
use crate::{
    engine::{
        Engine, Session,
        oauth::Tokens,
        plan::{Plan, Prepared, TokenSource},
        resolve::{Resolved, View},
    },
    model::{
        DateTime, Environments, Error, Grant, Notice, Result, SavedRequest, Sealed, Uuid, json,
        now, require,
    },
};

/// Travels sealed in `state`, so that any replica can finish what another began.
#[derive(Serialize, Deserialize)]
struct Pending {
    verifier: String,
    redirect_uri: String,
    key: String,
    environments: Environments,
    expires_at: DateTime,
}

impl Execution<'_> {
    async fn for_consent(&mut self) -> Result<(Prepared, Plan)> {
        // Only the auth matters, and the request itself is not sent.
        let request = crate::model::Request {
            method: "GET".into(),
            ..self.saved.request.fields.clone()
        };
        let tree = self.session.tree.clone();
        let (prepared, plan) = self
            .plan(&request, tree.auth(&self.saved.request.fields).auth)
            .await;
        Ok((prepared, plan.map_err(|notice| self.refusal(&notice))?))
    }

    fn refusal(&self, notice: &Notice) -> Error {
        Error::Invalid(self.needles.build().redact(&notice.message, View::Reply))
    }
}

fn source(prepared: &Prepared) -> Result<&TokenSource> {
    let source = prepared
        .token_source()
        .filter(|source| source.grant == Grant::AuthorizationCode);
    source.ok_or_else(|| {
        Error::Invalid(
            "This request's auth is not OAuth 2 with the authorizationCode grant.".into(),
        )
    })
}

impl Engine {
    /// The provider's page to send the browser to.
    pub async fn consent_url(
        &self,
        session: &mut Session,
        saved: &SavedRequest,
        account: Uuid,
        redirect_uri: &str,
    ) -> Result<String> {
        let mut execution = Execution::new(self, session, saved);
        let (prepared, _) = execution.for_consent().await?;
        let source = source(&prepared)?;
        let mut shown = source
            .consent_page
            .iter()
            .flat_map(|page| page.parts())
            .chain([&source.client_id, &source.scope, &source.audience]);
        require!(
            !shown.any(Resolved::has_masked),
            "The browser sees `authUrl`, `clientId`, `scope` and `audience`, so they cannot hold a secret."
        );
        let mut url = source
            .consent_page
            .as_ref()
            .and_then(|page| page.parsed.clone())
            .ok_or(Error::Invalid("`authUrl` is not valid.".into()))?;

        let pending = Pending {
            verifier: BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()),
            redirect_uri: redirect_uri.into(),
            key: source.key(&self.keyring),
            environments: execution.attempt.header.environments,
            expires_at: now() + chrono::Duration::minutes(15),
        };
        let pairs = [
            ("response_type", "code"),
            ("client_id", source.client_id.expose()),
            ("redirect_uri", redirect_uri),
            ("scope", source.scope.expose()),
            ("audience", source.audience.expose()),
            (
                "code_challenge",
                &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&pending.verifier)),
            ),
            ("code_challenge_method", "S256"),
            (
                "state",
                &BASE64_URL_SAFE_NO_PAD
                    .encode(self.keyring.seal(&json::text(&pending).into(), account).0),
            ),
        ];
        url.query_pairs_mut()
            .extend_pairs(pairs.into_iter().filter(|(_, value)| !value.is_empty()));
        Ok(url.into())
    }

    /// Takes what the provider sent the browser back with. The token is left in the session's outputs.
    pub async fn redeem_code(
        &self,
        session: &mut Session,
        saved: &SavedRequest,
        account: Uuid,
        state: &str,
        code: &str,
    ) -> Result<()> {
        let mut execution = Execution::new(self, session, saved);
        let (prepared, Plan { identity, .. }) = execution.for_consent().await?;
        let (source, environments) = (source(&prepared)?, execution.attempt.header.environments);
        let opened = self
            .keyring
            .open(
                &Sealed(BASE64_URL_SAFE_NO_PAD.decode(state).unwrap_or_default()),
                account,
            )
            .unwrap_or_default();
        let fits = |it: &Pending| {
            it.expires_at > now()
                && it.key == source.key(&self.keyring)
                && it.environments == environments
        };
        let pending = serde_json::from_str(opened.expose()).ok().filter(fits);
        let pending = pending.ok_or(Error::Invalid(
            "`state` has expired, or is for another member, auth or environment.".into(),
        ))?;

        let pairs = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &pending.redirect_uri),
            ("code_verifier", &pending.verifier),
        ];
        let mut tokens = Tokens {
            engine: self,
            session: execution.session,
            environments,
            source,
            identity,
            needles: &mut execution.needles,
        };
        tokens
            .redeem(&pairs)
            .await
            .map_err(|notice| execution.refusal(&notice))
    }
}
