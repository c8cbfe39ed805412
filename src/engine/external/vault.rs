//! Signs in to Vault, and reads a secret from its key-value engine, version 1 or 2.

use std::{num::NonZero, time::Duration};

use http::Method;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    connection::{Call, Connection, address, has_busy_status, json_of},
    error::{Refusal, StoreError},
    tokens::{Issued, Token},
};
use crate::{
    engine::{
        http::{Outgoing, Response},
        secrets::Secret,
    },
    model::{Reference, StoreAuth, json},
};

/// Any token with the default policy may read this.
const OWN_TOKEN: &str = "auth/token/lookup-self";

#[derive(Serialize)]
struct ApproleLogin<'a> {
    role_id: &'a str,
    secret_id: &'a str,
}

#[derive(Serialize)]
struct KubernetesLogin<'a> {
    role: &'a str,
    jwt: &'a str,
}

#[derive(Deserialize)]
struct LoginReply {
    auth: Login,
}

/// In both numbers, 0 means no limit.
#[derive(Deserialize)]
struct Login {
    client_token: Secret,
    #[serde(default)]
    lease_duration: u64,
    #[serde(default)]
    num_uses: u32,
}

#[derive(Deserialize)]
struct Reply {
    data: json::Object,
}

#[derive(Default, Deserialize)]
struct ErrorReply {
    errors: Option<Vec<String>>,
    warnings: Option<Vec<String>>,
    data: Option<MissingVersion>,
}

#[derive(Deserialize)]
struct MissingVersion {
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Metadata {
    version: u64,
    #[serde(default)]
    deletion_time: String,
    #[serde(default)]
    destroyed: bool,
}

pub async fn sign_in_with_approle(connection: &Connection<'_>) -> Result<Issued, StoreError> {
    let (role_id, secret_id) = connection.credential_parts();
    let body = json::text(&ApproleLogin { role_id, secret_id });
    sign_in(connection, "approle", body.into()).await
}

pub async fn sign_in_with_kubernetes(
    connection: &Connection<'_>,
    own_token: &Secret,
) -> Result<Issued, StoreError> {
    let body = json::text(&KubernetesLogin {
        role: connection
            .store
            .settings
            .role
            .as_deref()
            .unwrap_or_default(),
        jwt: own_token.expose(),
    });
    sign_in(connection, "kubernetes", body.into()).await
}

async fn sign_in(
    connection: &Connection<'_>,
    usual_mount: &str,
    body: Secret,
) -> Result<Issued, StoreError> {
    let mount = connection.store.settings.mount.as_deref();
    let mount = mount.unwrap_or(usual_mount).trim_matches('/');
    let call = Call {
        url: url_of(connection, &format!("auth/{mount}/login")),
        build: |url| {
            let mut request = Outgoing::own_call(Method::POST, url, &body);
            request
                .add_private_header("Content-Type", "application/json")
                .ok()?;
            in_namespace(connection, request)
        },
        is_busy,
    };
    let response = connection.send(call).await?;

    let service = connection.service();
    if response.status != 200 {
        let answer = refusal(&response);
        return Err(StoreError::SignInRefused { service, answer });
    }
    let LoginReply { auth } = json_of(&response).ok_or(StoreError::NoToken { service })?;

    let lifetime = (auth.lease_duration > 0).then(|| Duration::from_secs(auth.lease_duration));
    let issued = Issued::new(Token::Vault(auth.client_token), lifetime);
    Ok(issued.with_uses(NonZero::new(auth.num_uses)))
}

/// The secret's pairs, as a JSON object.
pub async fn read(
    connection: &Connection<'_>,
    token: &Secret,
    reference: &Reference<'_>,
) -> Result<Secret, StoreError> {
    let path = format!("{}/{}", reference.root, reference.name);
    let mut url = url_of(connection, &path);
    if let Some(query) = reference.query {
        url = format!("{url}?{query}");
    }
    let response = get(connection, token, url).await?;

    let service = connection.service();
    if response.status != 200 {
        let answer = refusal(&response);
        if response.status == 403 && has_ended(connection, token).await {
            return Err(StoreError::TokenRefused { service, answer });
        }
        return Err(StoreError::Refused { service, answer });
    }

    let Reply { data } = json_of(&response).ok_or(StoreError::NoSecret { service })?;
    if data.get("id").and_then(Value::as_str) == Some(token.expose()) {
        return Err(StoreError::OwnToken);
    }
    let pairs = pairs_in(&data).ok_or(StoreError::NoSecret { service })?;
    Ok(json::text(pairs).into())
}

pub async fn try_token(connection: &Connection<'_>, token: &Secret) -> Result<(), StoreError> {
    let response = get(connection, token, url_of(connection, OWN_TOKEN)).await?;
    if response.status == 200 && json_of::<Reply>(&response).is_some() {
        return Ok(());
    }
    Err(StoreError::Refused {
        service: connection.service(),
        answer: refusal(&response),
    })
}

/// Vault answers 403 both to a token that has ended and to a path that its policy denies. A sign-in
/// for the second would only use up the secret ID.
async fn has_ended(connection: &Connection<'_>, token: &Secret) -> bool {
    connection.store.auth != StoreAuth::Token && try_token(connection, token).await.is_err()
}

async fn get(
    connection: &Connection<'_>,
    token: &Secret,
    url: String,
) -> Result<Response, StoreError> {
    let call = Call {
        url,
        build: |url| {
            let mut request = Outgoing::own_call(Method::GET, url, &Secret::default());
            request
                .add_private_header("X-Vault-Token", token.expose())
                .ok()?;
            in_namespace(connection, request)
        },
        is_busy,
    };
    connection.send(call).await
}

fn url_of(connection: &Connection, path: &str) -> String {
    let base = connection.store.settings.url.as_deref().unwrap_or_default();
    address(base, &format!("v1/{path}"))
}

fn in_namespace(connection: &Connection, mut request: Outgoing) -> Option<Outgoing> {
    let namespace = connection.store.settings.namespace.as_deref();
    if let Some(namespace) = namespace.filter(|name| !name.is_empty()) {
        request
            .add_private_header("X-Vault-Namespace", namespace)
            .ok()?;
    }
    Some(request)
}

/// A 412 comes from a node that has not heard of a new token yet.
fn is_busy(response: &Response) -> bool {
    has_busy_status(response) || response.status == 412
}

/// Version 2 wraps the pairs in a second `data`, beside their `metadata`.
fn pairs_in(data: &json::Object) -> Option<&json::Object> {
    let version = data
        .get("metadata")
        .and_then(|metadata| metadata.get("version"));
    if version.is_some_and(Value::is_number) {
        return data.get("data")?.as_object();
    }
    Some(data)
}

/// Vault explains a wrong path as a warning, and a deleted version only by its metadata.
fn refusal(response: &Response) -> Refusal {
    let reply: ErrorReply = json_of(response).unwrap_or_default();
    let mut reasons = reply.errors.unwrap_or_default();
    reasons.extend(reply.warnings.unwrap_or_default());

    if let Some(MissingVersion { metadata }) = reply.data {
        let version = metadata.version;
        if metadata.destroyed {
            reasons.push(format!("version {version} was destroyed"));
        } else if !metadata.deletion_time.is_empty() {
            let time = metadata.deletion_time;
            reasons.push(format!("version {version} was deleted at {time}"));
        }
    }
    Refusal::new(response, reasons)
}
