//! Secret stores, and references to the secrets in them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Error, Result, Sealed, Uuid};

const LONGEST_REFERENCE: usize = 2048;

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
    #[schema(required)]
    pub url: Option<String>,
    #[schema(required)]
    pub namespace: Option<String>,
    #[schema(required)]
    pub access_key: Option<String>,
    #[schema(required)]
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
        Self::read(text).ok_or_else(|| {
            let message = "`ref` must have the form vault://mount/path or aws-sm://region/name, \
                           with an optional #key.";
            Error::Invalid(message.into())
        })
    }

    fn read(text: &'a str) -> Option<Self> {
        let key = text.split_once('#').map(|(_, key)| key);
        let document = text.split('#').next()?;
        let (scheme, path) = document.split_once("://")?;
        let (mount_or_region, name) = path.split_once('/')?;

        let is_sound = text.len() <= LONGEST_REFERENCE
            && !mount_or_region.is_empty()
            && !name.is_empty()
            && is_safe_path(path)
            && key.is_none_or(is_key);
        if !is_sound {
            return None;
        }

        let kind = match scheme {
            "vault" => StoreKind::Vault,
            "aws-sm" if is_region(mount_or_region) => StoreKind::AwsSm,
            _ => return None,
        };
        Some(Self {
            kind,
            document,
            path,
            key,
        })
    }
}

/// The path becomes part of a URL, so it needs no escaping and cannot climb.
fn is_safe_path(path: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/_+=.@:?-".contains(&byte);
    let has_dot_segment = path
        .split(['/', '?'])
        .any(|segment| matches!(segment, "." | ".."));
    path.bytes().all(is_plain) && !has_dot_segment
}

fn is_key(key: &str) -> bool {
    !key.is_empty() && !key.contains(char::is_control)
}

/// The region becomes part of a host name.
fn is_region(region: &str) -> bool {
    region
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// Whether a secret store can be reached, and takes its credential.
#[derive(Serialize, ToSchema)]
pub struct StoreTest {
    pub ok: bool,
    pub message: String,
}
