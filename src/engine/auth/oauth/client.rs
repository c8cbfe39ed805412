//! Gets the token of one source: from the cache, by a refresh, or by a new grant.

use tokio::sync::OwnedMutexGuard;

use super::{Token, TokenCache, TokenSource, reply::TokenReply, source::FormField};
use crate::{
    engine::{
        http::{Response, Transport, send_own_call},
        redact::Pass,
        secrets::{Secrecy, Secret, add_bindings},
        variables::{ExecutionVariables, NewOutput},
    },
    model::{Code, DateTime, Grant, Notice, Output, OutputKind, OutputOptions, json, now},
};

const AUTHORIZE: &str = "Authorize this request in the web client.";

pub struct TokenClient<'a, 'v> {
    pub transport: &'a Transport,
    pub cache: &'a TokenCache,
    pub source: &'a TokenSource,
    /// The request's client certificate, which the token call uses too.
    pub identity: Option<Secret>,
    pub variables: &'a mut ExecutionVariables<'v>,
    /// How many calls have left the server.
    pub calls: usize,
}

/// Why a token call gave no token.
#[derive(Debug, thiserror::Error)]
pub(super) enum CallFailure {
    /// A binding or the egress rules forbid the call.
    #[error("{}", .0.message)]
    Forbidden(Notice),
    #[error("The token URL is not valid.")]
    InvalidUrl,
    #[error("{}", .0.message)]
    NoAnswer(Notice),
    #[error("The token endpoint answered {status} ({error}).")]
    Error { status: u16, error: String },
    #[error("The token endpoint answered {status} with no access_token.")]
    NoToken { status: u16 },
}

impl CallFailure {
    pub(super) fn into_notice(self, summary: &str) -> Notice {
        match self {
            Self::Forbidden(refusal) => refusal,
            cause => Notice::new(Code::Auth, format!("{summary} {cause}")),
        }
    }

    /// Whether the provider turned the grant down, so that trying again later would not help.
    fn is_refusal(&self) -> bool {
        match self {
            Self::Error { status, .. } | Self::NoToken { status } => {
                *status < 500 && *status != 429
            }
            _ => false,
        }
    }
}

impl TokenClient<'_, '_> {
    /// A token that was obtained after `since` is used even if it claims to have expired, since a
    /// newer one would claim the same.
    pub async fn token(&mut self, since: DateTime) -> Result<Token, Notice> {
        let mut slot = self.lock_slot().await;
        let known = self.stored().into_iter().chain(slot.clone());
        let newest = known.max_by_key(|token| token.obtained_at);
        if let Some(token) = &newest
            && self.has_current_credentials(token)
            && (!token.has_expired() || token.obtained_at > since)
        {
            return Ok(token.clone());
        }

        let token = self.renew(newest).await?;
        self.keep(&mut slot, token.clone());
        Ok(token)
    }

    /// The API refused the token, so the next send renews it.
    pub async fn expire(&mut self, mut token: Token) {
        let mut slot = self.lock_slot().await;
        let is_newest = slot
            .as_ref()
            .is_none_or(|newest| newest.access == token.access);
        if is_newest {
            token.expires_at = Some(token.obtained_at);
            self.keep(&mut slot, token);
        }
    }

    async fn renew(&mut self, old: Option<Token>) -> Result<Token, Notice> {
        let source = self.source;
        let Some(grant) = source.grant_form() else {
            return self.renew_without_person(old).await;
        };
        // A refresh would not try a changed password.
        if let Some(old) = old.filter(|old| self.has_current_credentials(old))
            && let Some(Ok(token)) = self.refresh(&old).await
        {
            return Ok(token);
        }
        let granted = self.call(&grant, None).await;
        granted.map_err(|failure| failure.into_notice("No token was issued."))
    }

    /// For the grant that takes a person's consent, a refresh is the only way.
    async fn renew_without_person(&mut self, old: Option<Token>) -> Result<Token, Notice> {
        let refreshed = match &old {
            Some(old) => self.refresh(old).await,
            None => None,
        };
        match refreshed {
            Some(Ok(token)) => Ok(token),
            Some(Err(failure)) if failure.is_refusal() => {
                let message = format!("The token could not be renewed. {failure} {AUTHORIZE}");
                Err(Notice::new(Code::Auth, message))
            }
            Some(Err(failure)) => Err(failure.into_notice("The token could not be renewed.")),
            None => Err(Notice::new(
                Code::Auth,
                format!("There is no valid token. {AUTHORIZE}"),
            )),
        }
    }

    /// `None` if the token came with no refresh token.
    async fn refresh(&mut self, old: &Token) -> Option<Result<Token, CallFailure>> {
        let refresh_token = old.refresh.as_ref()?.as_str();
        let form = [
            ("grant_type", "refresh_token"),
            ("refresh_token", refresh_token),
        ];
        Some(self.call(&form, Some(old)).await)
    }

    pub(super) async fn call(
        &mut self,
        form: &[FormField<'_>],
        old: Option<&Token>,
    ) -> Result<Token, CallFailure> {
        let mut call = self.source.call(form).ok_or(CallFailure::InvalidUrl)?;
        call.identity = self.identity.clone();
        let mut bindings = self.source.bindings.clone();
        add_bindings(&mut bindings, old.iter().flat_map(|old| &old.bindings));
        call.route()
            .check(&bindings)
            .map_err(CallFailure::Forbidden)?;

        let transfer = send_own_call(self.transport, call).await;
        self.calls += usize::from(transfer.left_the_server);
        let response = match transfer.response {
            Ok(response) => response,
            Err(error) if error.code == Code::EgressDenied => {
                return Err(CallFailure::Forbidden(error));
            }
            Err(error) => return Err(CallFailure::NoAnswer(error)),
        };

        let mut token = self.read_token(&response)?;
        token.bindings = bindings;
        if token.refresh.is_none() {
            token.refresh = old.and_then(|old| old.refresh.clone());
        }
        token.add_to(&mut self.variables.secrets, Pass::SentToken);
        Ok(token)
    }

    fn read_token(&mut self, response: &Response) -> Result<Token, CallFailure> {
        let reply = TokenReply::read(response);
        for token in reply.tokens() {
            self.variables.secrets.add_secret(token, Secrecy::Marked);
        }
        let status = response.status;
        match reply.access_token {
            Some(access) if response.is_success() => Ok(Token {
                access,
                refresh: reply.refresh_token,
                // Finer than `now`, so that two tokens of one millisecond have an order.
                obtained_at: chrono::Utc::now(),
                expires_at: reply.usable_for.map(|usable_for| now() + usable_for),
                bindings: Vec::new(),
                credentials_hash: Some(self.credentials_hash()),
            }),
            _ if reply.error.is_empty() => Err(CallFailure::NoToken { status }),
            _ => Err(CallFailure::Error {
                status,
                error: reply.error,
            }),
        }
    }

    fn has_current_credentials(&self, token: &Token) -> bool {
        match &token.credentials_hash {
            Some(hash) => *hash == self.credentials_hash(),
            // A token with no hash is replaced, unless that would take a person.
            None => self.source.grant == Grant::AuthorizationCode,
        }
    }

    fn credentials_hash(&self) -> String {
        self.source
            .credentials_hash(&self.variables.session.keyring)
    }

    pub(super) fn output_name(&self) -> String {
        self.source.key(&self.variables.session.keyring)
    }

    pub(super) async fn lock_slot(&self) -> OwnedMutexGuard<Option<Token>> {
        let environments = self.variables.environments();
        let key = Output::key_of(environments, OutputKind::Token, &self.output_name());
        self.cache.lock(key).await
    }

    fn stored(&self) -> Option<Token> {
        Token::stored(
            self.source,
            self.variables.session,
            self.variables.environments(),
        )
    }

    pub(super) fn keep(&mut self, slot: &mut Option<Token>, token: Token) {
        let output = NewOutput {
            environments: self.variables.environments(),
            value: json::text(&token).into(),
            // A refresh token outlives its access token.
            expires_at: token.expires_at.filter(|_| token.refresh.is_none()),
            options: OutputOptions::new(OutputKind::Token, self.output_name()),
        };
        let session = &mut *self.variables.session;
        // With no room among the outputs, the token still serves the executions in flight.
        let _ = session.outputs.put(&session.keyring, output);
        *slot = Some(token);
    }
}
