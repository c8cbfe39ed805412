//! The `auth:…` blocks. A file may keep several, of which its mode names one.

use serde::de::IgnoredAny;

use super::{blocks::Blocks, body::file_path};
use crate::formats::bruno::schema::{
    Auth, AuthFields, Client, PrivateKey, ResourceOwner, TokenConfig, TokenPlacement,
};

pub fn read(blocks: &Blocks, mode: &str) -> Option<Auth> {
    let block = format!("auth:{mode}");
    let value = |key: &str| blocks.value(&block, key);

    let fields = match mode {
        "" => return None,
        "none" | "inherit" => return Some(Auth::Mode(mode.to_owned())),
        "oauth1" => oauth1(value),
        "oauth2" => oauth2(value, blocks),
        _ => named_as_in_yaml(value),
    };
    let kind = mode.to_owned();
    Some(Auth::Fields(Box::new(AuthFields { kind, ..fields })))
}

fn named_as_in_yaml(value: impl Fn(&str) -> String) -> AuthFields {
    AuthFields {
        username: value("username"),
        password: value("password"),
        token: value("token"),
        key: value("key"),
        value: value("value"),
        placement: value("placement"),
        access_key_id: value("accessKeyId"),
        secret_access_key: value("secretAccessKey"),
        session_token: value("sessionToken"),
        service: value("service"),
        region: value("region"),
        profile_name: value("profileName"),
        ..AuthFields::default()
    }
}

fn oauth1(value: impl Fn(&str) -> String) -> AuthFields {
    let key = value("private_key");
    let private_key = match file_path(&key) {
        Some(path) => PrivateKey::Typed {
            kind: "file".into(),
            value: path.to_owned(),
        },
        None => PrivateKey::Text(key),
    };

    AuthFields {
        consumer_key: value("consumer_key"),
        consumer_secret: value("consumer_secret"),
        access_token: value("access_token"),
        access_token_secret: value("token_secret"),
        callback_url: value("callback_url"),
        verifier: value("verifier"),
        signature_method: value("signature_method"),
        private_key,
        timestamp: value("timestamp"),
        nonce: value("nonce"),
        version: value("version"),
        realm: value("realm"),
        placement: value("placement"),
        include_body_hash: (value("include_body_hash") == "true").into(),
        ..AuthFields::default()
    }
}

fn oauth2(value: impl Fn(&str) -> String, blocks: &Blocks) -> AuthFields {
    let is_in_query = value("token_placement") == "url";
    let prefix = value("token_header_prefix");
    let placement = TokenPlacement {
        query: is_in_query.then(|| value("token_query_key")),
        header: Some(prefix).filter(|prefix| !prefix.is_empty()),
    };

    let is_additional = |name: &str| name.starts_with("auth:oauth2:additional_params:");
    let has_additional_parameters = blocks.names().any(is_additional);

    AuthFields {
        flow: value("grant_type"),
        authorization_url: value("authorization_url"),
        access_token_url: value("access_token_url"),
        credentials: Client {
            client_id: value("client_id"),
            client_secret: value("client_secret"),
            placement: value("credentials_placement"),
        },
        resource_owner: ResourceOwner {
            username: value("username"),
            password: value("password"),
        },
        scope: value("scope"),
        token_config: TokenConfig {
            placement,
            source: value("token_source"),
        },
        additional_parameters: has_additional_parameters.then_some(IgnoredAny),
        ..AuthFields::default()
    }
}
