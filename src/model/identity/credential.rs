//! What a caller shows to be known.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Limits, Role, Standing, Uuid, new_id, now};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CredentialKind {
    /// The administrator's token, from the environment or the data directory.
    Bootstrap,
    Token,
    Session,
    /// A one-time sign-in link.
    Link,
}

/// The account that made a token.
#[derive(Clone, Serialize, ToSchema)]
pub struct Creator {
    pub id: Uuid,
    pub name: String,
}

/// A credential as the database has it, without its hash.
#[derive(Clone)]
pub struct StoredCredential {
    pub id: Uuid,
    pub account_id: Uuid,
    pub kind: CredentialKind,
    /// Only a token has one.
    pub name: String,
    /// The token that it was obtained with, and ends with.
    pub source_id: Option<Uuid>,
    pub expires_at: Option<DateTime>,
    pub created_at: DateTime,
    pub created_by: Option<Creator>,
}

impl StoredCredential {
    /// One with no name, source or expiry.
    pub fn new(account_id: Uuid, kind: CredentialKind) -> Self {
        Self {
            id: new_id(),
            account_id,
            kind,
            name: String::new(),
            source_id: None,
            expires_at: None,
            created_at: now(),
            created_by: None,
        }
    }

    pub fn lasting(self, lifetime: chrono::Duration) -> Self {
        Self {
            expires_at: Some(self.created_at + lifetime),
            ..self
        }
    }

    /// Makes this end when `source` is revoked, and expire no later than it.
    pub fn ending_with(self, source: &Self) -> Self {
        let expiries = [self.expires_at, source.expires_at];
        Self {
            source_id: Some(source.id),
            expires_at: expiries.into_iter().flatten().min(),
            ..self
        }
    }
}

/// A token or a session, without its text.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Credential {
    pub id: Uuid,
    pub account_id: Uuid,
    pub name: String,
    /// For a service's token.
    #[schema(required)]
    pub role: Option<Role>,
    pub read_secrets: bool,
    /// For a service's token.
    #[schema(required)]
    pub limits: Option<Limits>,
    /// It is the one that this call was made with.
    pub current: bool,
    #[schema(required)]
    pub expires_at: Option<DateTime>,
    pub created_at: DateTime,
    /// Who made a token, even if they have left. `null` for a session.
    #[schema(required)]
    pub created_by: Option<Creator>,
}

impl Credential {
    pub fn of_service(token: StoredCredential, standing: &Standing) -> Self {
        Self {
            role: Some(standing.role),
            read_secrets: standing.read_secrets,
            limits: standing.own_limits(),
            ..token.into()
        }
    }
}

impl From<StoredCredential> for Credential {
    fn from(stored: StoredCredential) -> Self {
        Self {
            id: stored.id,
            account_id: stored.account_id,
            name: stored.name,
            role: None,
            read_secrets: false,
            limits: None,
            current: false,
            expires_at: stored.expires_at,
            created_at: stored.created_at,
            created_by: stored.created_by,
        }
    }
}

/// A credential with no expiry lasts for ever.
pub fn is_unexpired(expires_at: Option<DateTime>) -> bool {
    expires_at.is_none_or(|expiry| now() < expiry)
}
