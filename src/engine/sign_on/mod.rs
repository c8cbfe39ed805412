//! OpenID Connect's authorization code flow, with PKCE. The client's secret and the provider's
//! tokens stay in here, and only a [`ProviderPerson`] comes out.

mod claims;
mod discovery;
mod pending;
mod wire;

use openidconnect::{
    AccessToken, AuthType, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet,
    EndpointNotSet, EndpointSet, OAuth2TokenResponse, RedirectUrl, RequestTokenError, Scope,
    SubjectIdentifier, TokenResponse, UserInfoError,
    core::{
        CoreAuthenticationFlow, CoreClient, CoreClientAuthMethod, CoreErrorResponseType,
        CoreProviderMetadata, CoreRequestTokenError, CoreTokenResponse,
    },
};
use url::Url;

pub use self::pending::PendingSignOn;
use self::{
    claims::{Expectation, Profile, Rejection, UserInfo, Verified},
    discovery::Discovery,
    wire::ProviderWire,
};
use super::{http::Network, secrets::Secret};
use crate::model::ProviderPerson;

const USUAL_SCOPES: [&str; 2] = ["email", "profile"];
/// A provider that does not know this scope may refuse it, so it is asked for only where listed.
const GROUPS_SCOPE: &str = "groups";

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

pub struct ProviderSettings {
    pub issuer: Url,
    pub client_id: String,
    /// `None` for a public client.
    pub client_secret: Option<Secret>,
    /// Beside `openid`. Empty for the usual ones.
    pub scopes: Vec<String>,
    pub groups_claim: String,
}

/// The texts are for the operator's log. None quotes an answer that could hold a credential.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ProviderError {
    #[error("{0}")]
    Unreachable(String),
    /// It answered, but not in a way that signs anyone in.
    #[error("{0}")]
    Unusable(String),
}

impl ProviderError {
    fn unusable(cause: &str) -> Self {
        Self::Unusable(cause.into())
    }
}

/// Whether anything depends on a person's groups, so that they are worth another call.
#[derive(Clone, Copy, PartialEq)]
pub enum GroupsNeeded {
    Yes,
    No,
}

pub struct Provider {
    settings: ProviderSettings,
    wire: ProviderWire,
    discovery: Discovery,
}

impl Provider {
    /// It makes no call until someone signs in.
    pub fn new(settings: ProviderSettings, network: Network) -> Self {
        Self {
            discovery: Discovery::new(settings.issuer.clone()),
            wire: ProviderWire::new(network),
            settings,
        }
    }

    pub fn issuer(&self) -> &Url {
        &self.settings.issuer
    }

    /// The provider's page to send the browser to.
    pub async fn sign_in_page(&self, pending: &PendingSignOn) -> Result<Url, ProviderError> {
        let metadata = self.discovery.fresh_metadata(&self.wire).await?;
        let client = self.client(&metadata, pending)?;

        let state = CsrfToken::new(pending.state());
        let nonce = pending.nonce();
        let flow = CoreAuthenticationFlow::AuthorizationCode;
        let (page, _state, _nonce) = client
            .authorize_url(flow, move || state, move || nonce)
            .add_scopes(self.scopes(&metadata))
            .set_pkce_challenge(pending.challenge())
            .url();
        Ok(page)
    }

    /// Trades the code that the browser came back with for who the person is.
    pub async fn identify(
        &self,
        pending: &PendingSignOn,
        code: &Secret,
        groups_needed: GroupsNeeded,
    ) -> Result<ProviderPerson, ProviderError> {
        let metadata = self.discovery.metadata(&self.wire).await?;
        let client = self.client(&metadata, pending)?;

        let tokens = self.redeem(&client, pending, code).await?;
        let verified = self.verify(&metadata, pending, &tokens).await?;

        let mut profile = verified.profile;
        if profile.is_incomplete(groups_needed) {
            let access_token = tokens.access_token().clone();
            let subject = verified.subject.clone();
            if let Some(more) = self.user_info(&client, access_token, subject).await? {
                profile = profile.completed_by(more);
            }
        }
        Ok(profile.into_person(metadata.issuer(), &verified.subject))
    }

    fn client(
        &self,
        metadata: &CoreProviderMetadata,
        pending: &PendingSignOn,
    ) -> Result<Client, ProviderError> {
        let Ok(redirect_uri) = RedirectUrl::new(pending.redirect_uri.clone()) else {
            let cause = "The server's own URL is not known. Give --public-url.";
            return Err(ProviderError::unusable(cause));
        };
        let id = ClientId::new(self.settings.client_id.clone());
        let secret = self.settings.client_secret.as_ref();
        let secret = secret.map(|secret| ClientSecret::new(secret.expose().into()));

        let client = CoreClient::from_provider_metadata(metadata.clone(), id, secret);
        Ok(client
            .set_redirect_uri(redirect_uri)
            .set_auth_type(auth_type(metadata)))
    }

    fn scopes(&self, metadata: &CoreProviderMetadata) -> Vec<Scope> {
        let mut scopes = self.settings.scopes.clone();
        if scopes.is_empty() {
            scopes.extend(USUAL_SCOPES.map(String::from));
            let mut listed = metadata.scopes_supported().into_iter().flatten();
            if listed.any(|scope| scope.as_str() == GROUPS_SCOPE) {
                scopes.push(GROUPS_SCOPE.into());
            }
        }

        // The library adds this one.
        scopes.retain(|scope| scope != "openid");
        scopes.into_iter().map(Scope::new).collect()
    }

    async fn redeem(
        &self,
        client: &Client,
        pending: &PendingSignOn,
        code: &Secret,
    ) -> Result<CoreTokenResponse, ProviderError> {
        let Ok(request) = client.exchange_code(AuthorizationCode::new(code.expose().into())) else {
            let cause = "The discovery document has no `token_endpoint`.";
            return Err(ProviderError::unusable(cause));
        };
        let request = request.set_pkce_verifier(pending.verifier());
        let redeemed = request.request_async(&self.wire).await;
        redeemed.map_err(|error| token_error(error, &self.settings))
    }

    async fn verify(
        &self,
        metadata: &CoreProviderMetadata,
        pending: &PendingSignOn,
        tokens: &CoreTokenResponse,
    ) -> Result<Verified, ProviderError> {
        let Some(id_token) = tokens.id_token() else {
            let cause = "The token endpoint gave no ID token.";
            return Err(ProviderError::unusable(cause));
        };
        let expectation = Expectation {
            metadata,
            settings: &self.settings,
            nonce: pending.nonce(),
        };

        let keys = self.discovery.keys(&self.wire, metadata).await?;
        let mut outcome = expectation.verify(id_token, keys);
        if matches!(outcome, Err(Rejection::Signature)) {
            let keys = self.discovery.newer_keys(&self.wire, metadata).await?;
            outcome = expectation.verify(id_token, keys);
        }
        outcome.map_err(|rejection| ProviderError::Unusable(rejection.to_string()))
    }

    /// `None` if the provider has no such endpoint.
    async fn user_info(
        &self,
        client: &Client,
        access_token: AccessToken,
        subject: SubjectIdentifier,
    ) -> Result<Option<Profile>, ProviderError> {
        let Ok(request) = client.user_info(access_token, Some(subject)) else {
            return Ok(None);
        };
        let answer: Result<UserInfo, _> = request.request_async(&self.wire).await;

        match answer {
            Ok(info) => Ok(Some(Profile::of_user_info(&info, &self.settings))),
            Err(UserInfoError::Request(error)) => Err(error),
            Err(UserInfoError::Response(status, ..)) if !status.is_success() => {
                let cause = format!("The userinfo endpoint answered {status}.");
                Err(ProviderError::Unusable(cause))
            }
            Err(_) => {
                let cause = "The userinfo endpoint's answer is malformed, or about someone else.";
                Err(ProviderError::unusable(cause))
            }
        }
    }
}

/// Basic is the standard's default.
fn auth_type(metadata: &CoreProviderMetadata) -> AuthType {
    match metadata.token_endpoint_auth_methods_supported() {
        Some(methods) if !methods.contains(&CoreClientAuthMethod::ClientSecretBasic) => {
            AuthType::RequestBody
        }
        _ => AuthType::BasicAuth,
    }
}

fn token_error(
    error: CoreRequestTokenError<ProviderError>,
    settings: &ProviderSettings,
) -> ProviderError {
    match error {
        RequestTokenError::Request(error) => error,
        RequestTokenError::ServerResponse(refusal)
            if *refusal.error() == CoreErrorResponseType::InvalidClient
                && settings.client_secret.is_none() =>
        {
            ProviderError::unusable(
                "The token endpoint answered with invalid_client, and HUSHPOST_OIDC_CLIENT_SECRET is not set.",
            )
        }
        RequestTokenError::ServerResponse(refusal) => {
            let code = match refusal.error() {
                CoreErrorResponseType::Extension(_) => "an error of its own",
                standard => standard.as_ref(),
            };
            ProviderError::Unusable(format!("The token endpoint answered with {code}."))
        }
        _ => ProviderError::unusable("The token endpoint's answer is malformed."),
    }
}
