//! A workspace's connections to secret stores.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Prefix, Reference, Sealed, Uuid};

/// In Azure's `endpoint`, it stands for the vault that a reference names.
pub const VAULT_PLACEHOLDER: &str = "{vault}";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StoreKind {
    Vault,
    AwsSm,
    AzureKv,
}

impl StoreKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Vault => "Vault",
            Self::AwsSm => "AWS Secrets Manager",
            Self::AzureKv => "Azure Key Vault",
        }
    }
}

/// How the server signs in to a secret store.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StoreAuth {
    Token,
    Approle,
    Kubernetes,
    Keys,
    Chain,
    ClientSecret,
}

impl StoreAuth {
    pub fn usual_for(kind: StoreKind) -> Self {
        match kind {
            StoreKind::Vault => Self::Token,
            StoreKind::AwsSm => Self::Keys,
            StoreKind::AzureKv => Self::ClientSecret,
        }
    }

    /// Whether it takes the server's own identity, which only the administrator can lend.
    pub fn is_loan(self) -> bool {
        match self {
            Self::Kubernetes | Self::Chain => true,
            Self::Token | Self::Approle | Self::Keys | Self::ClientSecret => false,
        }
    }
}

/// A workspace has at most one of each kind.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SecretStore {
    pub id: Uuid,
    pub workspace_id: Uuid,
    pub kind: StoreKind,
    pub auth: StoreAuth,
    #[serde(flatten)]
    pub settings: StoreSettings,
    /// Its parts, a line each, sealed for `id`. Nothing reveals it. No two saves give the same bytes,
    /// so they also tell a connection from the one that replaces it.
    #[serde(skip)]
    pub credential: Sealed,
    pub created_at: DateTime,
}

impl SecretStore {
    pub fn is_loan(&self) -> bool {
        self.auth.is_loan()
    }

    /// That of a loan.
    pub fn prefix(&self) -> Option<Prefix> {
        Prefix::parse(self.kind, self.settings.prefix.as_deref()?).ok()
    }

    pub fn may_read(&self, reference: &Reference) -> bool {
        !self.is_loan() || self.prefix().is_some_and(|prefix| prefix.covers(reference))
    }
}

/// What is shown again of a connection. A field that it does not use is null.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoreSettings {
    #[schema(required)]
    pub url: Option<String>,
    #[schema(required)]
    pub namespace: Option<String>,
    #[schema(required)]
    pub mount: Option<String>,
    #[schema(required)]
    pub access_key: Option<String>,
    #[schema(required)]
    pub endpoint: Option<String>,
    #[schema(required)]
    pub authority: Option<String>,
    #[schema(required)]
    pub tenant_id: Option<String>,
    #[schema(required)]
    pub client_id: Option<String>,
    #[schema(required)]
    pub role: Option<String>,
    /// Only a loan has one. It reads nothing outside it.
    #[schema(required)]
    pub prefix: Option<String>,
}

/// Whether a secret store can be reached, and takes its credential.
#[derive(Serialize, ToSchema)]
pub struct StoreTest {
    pub ok: bool,
    pub message: String,
}
