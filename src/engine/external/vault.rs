//! Reads a secret from Vault's key-value engine, version 1 or 2.

use http::Method;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    engine::{
        http::{Outgoing, Response},
        secrets::Secret,
    },
    model::{StoreSettings, json},
};

#[derive(Deserialize)]
struct Reply {
    data: json::Object,
}

#[derive(Deserialize)]
struct ErrorReply {
    errors: Vec<String>,
}

/// Any token with the default policy may read this.
pub const OWN_TOKEN: &str = "auth/token/lookup-self";

pub fn call(settings: &StoreSettings, token: &Secret, path: &str) -> Option<Outgoing> {
    let base = settings.url.as_deref()?.trim_end_matches('/');
    let url = format!("{base}/v1/{path}").parse().ok()?;
    let mut call = Outgoing::own_call(Method::GET, url, &Secret::default());
    call.add_private_header("X-Vault-Token", token.expose().trim())
        .ok()?;
    if let Some(namespace) = settings
        .namespace
        .as_deref()
        .filter(|name| !name.is_empty())
    {
        call.add_private_header("X-Vault-Namespace", namespace)
            .ok()?;
    }
    Some(call)
}

/// The secret's pairs, as a JSON object.
pub fn document(response: &Response) -> Option<Secret> {
    let Reply { data } = serde_json::from_slice(response.body.visible()).ok()?;
    // Version 2 wraps the pairs in a second `data`, beside their `metadata`.
    let version = data
        .get("metadata")
        .and_then(|metadata| metadata.get("version"));
    let pairs = if version.is_some_and(Value::is_number) {
        data.get("data")?.as_object()?
    } else {
        &data
    };
    Some(json::text(pairs).into())
}

pub fn reasons(response: &Response) -> Vec<String> {
    match serde_json::from_slice(response.body.visible()) {
        Ok(ErrorReply { errors }) => errors.into_iter().take(1).collect(),
        Err(_) => Vec::new(),
    }
}
