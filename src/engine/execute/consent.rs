//! Prepares a request's OAuth auth for the two steps of a person's consent.

use std::sync::Arc;

use url::Url;

use super::{Session, session::planner};
use crate::{
    engine::{
        Engine,
        auth::{Consent, ConsentRequest, LateAuth, TokenClient, TokenSource},
        plan::{Planner, RequestText},
        redact::View,
        secrets::Secret,
        variables::ExecutionVariables,
    },
    model::{Auth, Error, Request, Result, SavedRequest},
};

/// The part of a plan that a token call needs.
struct PlannedOAuth {
    source: Arc<TokenSource>,
    identity: Option<Secret>,
}

impl Session {
    /// The provider's page to send the browser to.
    pub async fn consent_url(
        &mut self,
        engine: &Engine,
        saved: &SavedRequest,
        request: &ConsentRequest<'_>,
    ) -> Result<Url> {
        self.with_token_client(engine, saved, async |client| client.consent_url(request))
            .await
    }

    /// Trades a person's consent for a token, which is left among their outputs.
    pub async fn redeem_consent(
        &mut self,
        engine: &Engine,
        saved: &SavedRequest,
        consent: &Consent<'_>,
    ) -> Result<()> {
        self.with_token_client(engine, saved, async |client| client.redeem(consent).await)
            .await
    }

    async fn with_token_client<T>(
        &mut self,
        engine: &Engine,
        saved: &SavedRequest,
        work: impl AsyncFnOnce(&mut TokenClient) -> Result<T>,
    ) -> Result<T> {
        let planner = planner(engine, &self.uploads, &self.caller);
        let viewpoint = self.viewpoint_of(saved);
        let mut variables = ExecutionVariables::new(&mut self.variables, viewpoint);
        let planned = plan_oauth(planner, &saved.request.fields, &mut variables).await?;

        let mut client = TokenClient {
            transport: &engine.transport,
            cache: &self.tokens,
            source: &planned.source,
            identity: planned.identity,
            variables: &mut variables,
            calls: 0,
        };
        work(&mut client).await
    }
}

async fn plan_oauth(
    planner: Planner<'_>,
    saved: &Request,
    variables: &mut ExecutionVariables<'_>,
) -> Result<PlannedOAuth> {
    let tree = variables.session.tree.clone();
    let auth = tree.auth(saved).auth;
    let Auth::Oauth2(oauth) = auth else {
        return Err(TokenClient::not_by_consent());
    };

    // The request itself is not sent, so nothing that is wrong with it stands in the way.
    let to_provider = Request {
        url: oauth.token_url.clone(),
        client_certificate: saved.client_certificate.clone(),
        settings: saved.settings,
        ..Request::default()
    };
    let planner = Planner {
        connector: None,
        ..planner
    };
    let text = RequestText::of_team(&to_provider, auth);
    let prepared = planner.prepare_to_send(text, variables).await;
    let plan = prepared.plan().map_err(|error| {
        Error::Invalid(variables.secrets.mask().redact(&error.message, View::Reply))
    })?;

    let parts = plan.into_parts();
    let Some(LateAuth::Token(source)) = parts.late_auth else {
        return Err(TokenClient::not_by_consent());
    };
    Ok(PlannedOAuth {
        source,
        identity: parts.request.identity,
    })
}
