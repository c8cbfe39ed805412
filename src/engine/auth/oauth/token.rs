//! A token, as it is sealed among a member's outputs.

use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use super::TokenSource;
use crate::{
    engine::{
        redact::{KnownSecrets, Pass},
        secrets::Secrecy,
        variables::{ExecutionVariables, Variables},
    },
    model::{Binding, DateTime, Environments, HeldToken, OutputKind, now},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Token {
    pub access: Zeroizing<String>,
    pub(super) refresh: Option<Zeroizing<String>>,
    pub(super) obtained_at: DateTime,
    /// With no lifetime given, a token is kept until the API refuses it.
    pub(super) expires_at: Option<DateTime>,
    pub bindings: Vec<Binding>,
    /// The hash of the credentials that it was obtained with. Version 0.1.0 stored none.
    #[serde(default)]
    pub(super) credentials_hash: Option<String>,
}

impl Token {
    pub(super) fn stored(
        source: &TokenSource,
        variables: &Variables,
        environments: Environments,
    ) -> Option<Self> {
        let name = source.key(&variables.keyring);
        let output = variables
            .outputs
            .get(environments, OutputKind::Token, &name)?;
        variables.keyring.open_json(output)
    }

    /// What a preview says of the stored one.
    pub fn held(
        source: &TokenSource,
        variables: &Variables,
        environments: Environments,
    ) -> Option<HeldToken> {
        let token = Self::stored(source, variables, environments)?;
        Some(HeldToken {
            expires_at: token.expires_at,
            expired: token.has_expired(),
            renewable: token.refresh.is_some(),
        })
    }

    pub(super) fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|expiry| expiry <= now())
    }

    pub fn add_to(&self, secrets: &mut KnownSecrets, pass: Pass) {
        for text in self.refresh.iter().chain([&self.access]) {
            secrets.add_secret(text, Secrecy::Marked);
            secrets.add_bound(text, &self.bindings, pass);
        }
    }

    /// Any response may repeat a token, whether or not its request carried that token.
    pub fn learn_stored(variables: &mut ExecutionVariables) {
        let session = &*variables.session;
        for output in session
            .outputs
            .under(variables.viewpoint.environments, OutputKind::Token)
        {
            if let Some(token) = session.keyring.open_json::<Self>(output) {
                token.add_to(&mut variables.secrets, Pass::CachedToken);
            }
        }
    }
}
