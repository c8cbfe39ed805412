//! Secret stores, and references to the secrets in them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Error, Result, Sealed, Uuid};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum StoreKind {
    Vault,
    AwsSm,
}

/// A workspace has at most one of each kind.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SecretStore {
    pub id: Uuid,
    pub workspace_id: Uuid,
    pub kind: StoreKind,
    #[serde(flatten)]
    pub settings: StoreSettings,
    /// Sealed for `id`. Nothing reveals it.
    #[serde(skip)]
    pub credential: Sealed,
    pub created_at: DateTime,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoreSettings {
    pub url: Option<String>,
    pub namespace: Option<String>,
    pub access_key: Option<String>,
    pub endpoint: Option<String>,
}

/// `vault://kv/data/app#password` or `aws-sm://eu-west-1/app/db#key`.
pub struct Reference<'a> {
    pub kind: StoreKind,
    /// All but the key.
    pub document: &'a str,
    /// After the scheme.
    pub path: &'a str,
    pub key: Option<&'a str>,
}

impl<'a> Reference<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let (document, key) = text
            .split_once('#')
            .map_or((text, None), |(document, key)| (document, Some(key)));
        let (scheme, path) = document.split_once("://").unwrap_or_default();
        let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/_+=.@:?-".contains(&byte);
        let sound = text.len() <= 2048
            && key.is_none_or(|key| !key.is_empty() && !key.contains(char::is_control))
            && path.bytes().all(plain)
            && path
                .split(['/', '?'])
                .all(|segment| !matches!(segment, "." | ".."))
            && path
                .split_once('/')
                .is_some_and(|(first, rest)| !first.is_empty() && !rest.is_empty());
        // The region becomes part of a host name.
        let is_region = path
            .bytes()
            .take_while(|byte| *byte != b'/')
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let kind = match scheme {
            "vault" if sound => StoreKind::Vault,
            "aws-sm" if sound && is_region => StoreKind::AwsSm,
            _ => {
                let forms = "vault://mount/path or aws-sm://region/name, with an optional #key";
                return Err(Error::Invalid(format!("`ref` must have the form {forms}.")));
            }
        };
        Ok(Self {
            kind,
            document,
            path,
            key,
        })
    }
}
