//! Reads a secret from AWS Secrets Manager.

use http::Method;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{
        auth::AwsSigner,
        http::{Outgoing, Response},
        secrets::Secret,
    },
    model::{StoreSettings, json},
};

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct GetSecretValue<'a> {
    secret_id: &'a str,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Reply {
    secret_string: Option<Secret>,
    secret_binary: Option<Secret>,
}

#[derive(Deserialize)]
struct ErrorReply {
    #[serde(rename = "__type")]
    kind: Option<String>,
    #[serde(alias = "Message")]
    message: Option<String>,
}

/// No store has it, and AWS says so only to a key that it knows.
pub const ABSENT_SECRET: &str = "us-east-1/hushpost-connection-test";

/// Whether a refusal shows that the key and its signature were accepted.
pub fn knows_key(response: &Response) -> bool {
    let kind = reasons(response).into_iter().next().unwrap_or_default();
    kind.ends_with("ResourceNotFoundException") || kind.ends_with("AccessDeniedException")
}

/// The credential is the secret key and, after a line break, any session token.
pub fn call(settings: &StoreSettings, credential: &Secret, path: &str) -> Option<Outgoing> {
    let (region, secret_id) = path.split_once('/')?;
    let endpoint = settings
        .endpoint
        .clone()
        .unwrap_or_else(|| usual_endpoint(region));
    let body = json::text(&GetSecretValue { secret_id });
    let mut call = Outgoing::own_call(Method::POST, endpoint.parse().ok()?, &body.into());
    call.add_private_header("X-Amz-Target", "secretsmanager.GetSecretValue")
        .ok()?;
    call.add_private_header("Content-Type", "application/x-amz-json-1.1")
        .ok()?;

    let mut lines = credential.expose().splitn(2, '\n');
    let signer = AwsSigner {
        access_key: settings.access_key.as_deref()?.into(),
        secret_key: lines.next()?.into(),
        session_token: lines.next().unwrap_or_default().into(),
        region: region.into(),
        service: "secretsmanager".into(),
    };
    let signature = signer.sign(call.signable()).ok()?;
    call.headers.extend(signature);
    Some(call)
}

fn usual_endpoint(region: &str) -> String {
    let domain = if region.starts_with("cn-") {
        "amazonaws.com.cn"
    } else {
        "amazonaws.com"
    };
    format!("https://secretsmanager.{region}.{domain}")
}

pub fn document(response: &Response) -> Option<Secret> {
    let reply: Reply = serde_json::from_slice(response.body.visible()).ok()?;
    reply.secret_string.or(reply.secret_binary)
}

pub fn reasons(response: &Response) -> Vec<String> {
    match serde_json::from_slice(response.body.visible()) {
        Ok(ErrorReply { kind, message }) => kind.into_iter().chain(message).collect(),
        Err(_) => Vec::new(),
    }
}
