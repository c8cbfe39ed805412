//! References to the secrets in a store, and the prefix that confines a loan.

use percent_encoding::percent_decode_str;

use crate::model::{Error, Result, StoreKind};

const LONGEST_REFERENCE: usize = 2048;
const LONGEST_HOST_LABEL: usize = 63;

/// `vault://kv/data/app#password`, `aws-sm://eu-west-1/app/db#key` or `azure-kv://acme/db`.
pub struct Reference<'a> {
    pub kind: StoreKind,
    /// All but the key, as it was written.
    pub document: &'a str,
    /// The mount, the region or the vault.
    pub root: String,
    /// What follows the root and its slash.
    pub name: String,
    /// Only Vault has one, such as `version=2`.
    pub query: Option<&'a str>,
    pub key: Option<&'a str>,
}

impl<'a> Reference<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        Self::read(text).ok_or_else(|| {
            let message = "`ref` must have the form vault://mount/path, aws-sm://region/name or \
                           azure-kv://vault/name, with an optional #key.";
            Error::Invalid(message.into())
        })
    }

    fn read(text: &'a str) -> Option<Self> {
        if text.len() > LONGEST_REFERENCE || text.contains(char::is_control) {
            return None;
        }
        let (document, key) = split_off(text, '#');
        let (scheme, rest) = document.split_once("://")?;
        let kind = kind_of(scheme)?;

        let (path, query) = match kind {
            StoreKind::Vault => split_off(rest, '?'),
            StoreKind::AwsSm | StoreKind::AzureKv => (rest, None),
        };
        let path = decoded(kind, path)?;
        let (root, name) = path.split_once('/')?;
        if root.is_empty() || name.is_empty() || key == Some("") {
            return None;
        }

        let is_sound = match kind {
            StoreKind::Vault => is_safe_path(&path) && query.is_none_or(is_plain_query),
            // The name goes in a JSON body, so AWS alone judges it.
            StoreKind::AwsSm => is_host_label(root),
            StoreKind::AzureKv => is_host_label(root) && is_name_and_version(name),
        };
        is_sound.then(|| Self {
            kind,
            document,
            root: root.to_owned(),
            name: name.to_owned(),
            query,
            key,
        })
    }
}

/// The part of a store that a loan may read: one path, and all below it.
pub struct Prefix {
    kind: StoreKind,
    /// From the mount or the region on, with no slash at its end.
    path: String,
}

impl Prefix {
    pub fn parse(kind: StoreKind, text: &str) -> Result<Self> {
        Self::read(kind, text).ok_or_else(|| {
            let example = match kind {
                StoreKind::Vault => "vault://secret/data/shop/",
                StoreKind::AwsSm => "aws-sm://eu-west-1/shop/",
                StoreKind::AzureKv => "azure-kv://shop/",
            };
            Error::Invalid(format!(
                "`prefix` must be the start of a reference, such as {example}."
            ))
        })
    }

    fn read(kind: StoreKind, text: &str) -> Option<Self> {
        // A prefix is sound if a name below it is. A wildcard would be taken as it stands.
        let below = format!("{}/name", text.strip_suffix('/').unwrap_or(text));
        let reference = Reference::read(&below)?;
        if reference.kind != kind || text.contains(['#', '?', '*']) {
            return None;
        }

        let path = format!("{}/{}", reference.root, reference.name);
        let path = path.strip_suffix("/name")?.to_owned();
        Some(Self { kind, path })
    }

    /// The mount or the region.
    pub fn root(&self) -> &str {
        split_off(&self.path, '/').0
    }

    /// Whole segments are compared, so `shop` does not cover `shop-admin`.
    pub fn covers(&self, reference: &Reference) -> bool {
        let path = format!("{}/{}", reference.root, reference.name);
        let Some(rest) = path.strip_prefix(&self.path) else {
            return false;
        };

        reference.kind == self.kind
            && (rest.is_empty() || rest.starts_with('/'))
            && self.stays_below(rest)
            && reference.query.is_none_or(is_version_query)
    }

    fn stays_below(&self, rest: &str) -> bool {
        // A proxy before the store may decode a path once more, take `\` for `/`, or cut at `;`.
        let has_second_reading = rest.contains(['%', '\\', ';']);
        // No name has a colon, and an ARN can name a secret of any account.
        let is_arn = self.kind == StoreKind::AwsSm && rest.contains(':');
        let climbs = rest.split('/').any(|segment| is_dots(segment.trim()));

        !(has_second_reading || is_arn || climbs)
    }
}

fn split_off(text: &str, separator: char) -> (&str, Option<&str>) {
    match text.split_once(separator) {
        Some((before, after)) => (before, Some(after)),
        None => (text, None),
    }
}

fn kind_of(scheme: &str) -> Option<StoreKind> {
    match scheme {
        "vault" => Some(StoreKind::Vault),
        "aws-sm" => Some(StoreKind::AwsSm),
        "azure-kv" => Some(StoreKind::AzureKv),
        _ => None,
    }
}

/// A path in Vault may hold `#` and `?`, which a reference can only give percent-encoded.
fn decoded(kind: StoreKind, path: &str) -> Option<String> {
    match kind {
        StoreKind::Vault => Some(percent_decode_str(path).decode_utf8().ok()?.into_owned()),
        StoreKind::AwsSm | StoreKind::AzureKv => Some(path.to_owned()),
    }
}

/// Whether it can become part of a URL's path, and not climb out of its place there.
pub fn is_safe_path(path: &str) -> bool {
    !path.contains(char::is_control) && !path.split('/').any(is_dots)
}

fn is_dots(segment: &str) -> bool {
    matches!(segment, "." | "..")
}

fn is_plain_query(query: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/_+=.@:?-".contains(&byte);
    query.bytes().all(is_plain)
}

fn is_version_query(query: &str) -> bool {
    let number = query.strip_prefix("version=");
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// A region or a vault becomes part of a host name, and must not be able to end that.
fn is_host_label(text: &str) -> bool {
    text.len() <= LONGEST_HOST_LABEL && is_word(text)
}

fn is_name_and_version(text: &str) -> bool {
    let (name, version) = split_off(text, '/');
    is_word(name) && version.is_none_or(is_word)
}

fn is_word(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    !text.is_empty() && text.bytes().all(is_allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_covered(prefix: &str, reference: &str) -> bool {
        let kind = kind_of(prefix.split_once("://").unwrap().0).unwrap();
        let prefix = Prefix::parse(kind, prefix).unwrap();
        Reference::parse(reference).is_ok_and(|reference| prefix.covers(&reference))
    }

    #[test]
    fn a_prefix_covers_its_path_and_all_below_it() {
        for prefix in ["vault://kv/data/shop", "vault://kv/data/shop/"] {
            for reference in [
                "vault://kv/data/shop#key",
                "vault://kv/data/shop/db",
                "vault://kv/data/shop/old db?version=2#key",
                "vault://kv/data/%73hop/a%23b",
            ] {
                assert!(is_covered(prefix, reference), "{prefix} {reference}");
            }
        }
    }

    #[test]
    fn no_spelling_leaves_a_prefix_in_vault() {
        for reference in [
            "vault://kv/data/shop-admin/db",
            "vault://kv/data/Shop/db",
            "vault://kv/data",
            "vault://kv/metadata/shop/db",
            "vault://kv/data/shop/../admin",
            "vault://kv/data/shop/%2e%2E/admin",
            "vault://kv/data/shop/..%2fadmin",
            "vault://kv/data/shop/%252e%252e/admin",
            "vault://kv/data/shop/..\\admin",
            "vault://kv/data/shop/..;/admin",
            "vault://kv/data/shop/.. /admin",
            "vault://kv/data/shop/.%09./admin",
            "vault://kv/data/shop/%c0%ae%c0%ae/admin",
            "vault://kv/data/shop/db?list=true",
            "vault://kv/data/admin?/kv/data/shop/",
            "aws-sm://kv/data/shop/db",
        ] {
            assert!(
                !is_covered("vault://kv/data/shop/", reference),
                "{reference}"
            );
        }
    }

    #[test]
    fn a_prefix_in_aws_holds_the_region_and_the_account() {
        let account =
            "aws-sm://eu-west-1/arn:aws:secretsmanager:eu-west-1:111122223333:secret:shop";
        let arn = format!("{account}/db-AbCdEf");

        assert!(is_covered(
            "aws-sm://eu-west-1/",
            "aws-sm://eu-west-1/rds!db"
        ));
        assert!(is_covered(account, &arn));
        assert!(!is_covered("aws-sm://eu-west-1/", &arn));
        assert!(!is_covered("aws-sm://eu-west-1/shop", &arn));
        assert!(!is_covered("aws-sm://eu-west-1", "aws-sm://eu-west-11/db"));
        assert!(!is_covered(
            "aws-sm://eu-west-1/shop",
            "aws-sm://eu-west-1/shop2"
        ));
        assert!(!is_covered(
            "aws-sm://eu-west-1/shop",
            "aws-sm://eu-west-1/shop/../db"
        ));
    }

    #[test]
    fn a_prefix_names_at_least_a_mount() {
        for text in [
            "",
            "kv/data/shop",
            "vault://",
            "vault:///",
            "vault://kv/../",
            "vault://kv/shop/*",
            "vault://kv/shop#key",
            "aws-sm://eu-west-1/",
        ] {
            assert!(Prefix::parse(StoreKind::Vault, text).is_err(), "{text}");
        }
    }
}
