//! Reads a secret from AWS Secrets Manager.

use base64::prelude::*;
use http::Method;
use serde::{Deserialize, Serialize};

use super::{
    connection::{Call, Connection, has_busy_status, json_of},
    error::{Refusal, StoreError},
};
use crate::{
    engine::{
        auth::AwsSigner,
        http::{Outgoing, Response},
        secrets::Secret,
    },
    model::{Reference, SecretStore, json},
};

/// No store has it, and AWS says so only to a key that it knows.
const ABSENT_SECRET: &str = "hushpost-connection-test";
const USUAL_REGION: &str = "us-east-1";

pub struct AwsKeys {
    pub access_key: Secret,
    pub secret_key: Secret,
    /// Empty unless the keys are temporary.
    pub session_token: Secret,
}

impl AwsKeys {
    pub fn secrets(&self) -> [&Secret; 3] {
        [&self.access_key, &self.secret_key, &self.session_token]
    }
}

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct GetSecretValue<'a> {
    secret_id: &'a str,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Reply {
    secret_string: Option<Secret>,
    /// In base64.
    secret_binary: Option<Secret>,
}

#[derive(Default, Deserialize)]
struct ErrorReply {
    #[serde(rename = "__type")]
    kind: Option<String>,
    #[serde(alias = "Message")]
    message: Option<String>,
}

pub fn stored_keys(connection: &Connection) -> AwsKeys {
    let access_key = connection.store.settings.access_key.as_deref();
    let (secret_key, session_token) = connection.credential_parts();
    AwsKeys {
        access_key: access_key.unwrap_or_default().into(),
        secret_key: secret_key.into(),
        session_token: session_token.into(),
    }
}

/// For a call that no reference gives a region. A loan has that of its prefix.
pub fn home_region(store: &SecretStore) -> String {
    match store.prefix() {
        Some(prefix) => prefix.root().to_owned(),
        None => USUAL_REGION.to_owned(),
    }
}

pub async fn read(
    connection: &Connection<'_>,
    keys: &AwsKeys,
    reference: &Reference<'_>,
) -> Result<Secret, StoreError> {
    let response = get_secret_value(connection, keys, &reference.root, &reference.name).await?;
    if response.status != 200 {
        return Err(refused(connection, &response));
    }

    let service = connection.service();
    let reply: Reply = json_of(&response).ok_or(StoreError::NoSecret { service })?;
    if let Some(text) = reply.secret_string {
        return Ok(text);
    }

    let decode = |encoded: Secret| BASE64_STANDARD.decode(encoded.expose()).ok();
    let bytes = reply.secret_binary.and_then(decode);
    let bytes = bytes.ok_or(StoreError::NoSecret { service })?;
    let text = String::from_utf8(bytes).map_err(|_| StoreError::NotText)?;
    Ok(text.into())
}

pub async fn try_keys(connection: &Connection<'_>, keys: &AwsKeys) -> Result<(), StoreError> {
    let region = home_region(connection.store);
    let response = get_secret_value(connection, keys, &region, ABSENT_SECRET).await?;

    let to_known_keys = ["ResourceNotFoundException", "AccessDeniedException"];
    if is_error(&response, &to_known_keys) {
        return Ok(());
    }
    Err(refused(connection, &response))
}

async fn get_secret_value(
    connection: &Connection<'_>,
    keys: &AwsKeys,
    region: &str,
    secret_id: &str,
) -> Result<Response, StoreError> {
    let body = Secret::from(json::text(&GetSecretValue { secret_id }));
    let signer = AwsSigner {
        access_key: keys.access_key.clone(),
        secret_key: keys.secret_key.clone(),
        session_token: keys.session_token.clone(),
        region: region.into(),
        service: "secretsmanager".into(),
    };

    let endpoint = connection.store.settings.endpoint.clone();
    let call = Call {
        url: endpoint.unwrap_or_else(|| usual_endpoint(region)),
        build: |url| {
            let mut request = Outgoing::own_call(Method::POST, url, &body);
            request
                .add_private_header("X-Amz-Target", "secretsmanager.GetSecretValue")
                .ok()?;
            request
                .add_private_header("Content-Type", "application/x-amz-json-1.1")
                .ok()?;

            let signature = signer.sign(request.signable()).ok()?;
            request.headers.extend(signature);
            Some(request)
        },
        is_busy,
    };
    connection.send(call).await
}

fn usual_endpoint(region: &str) -> String {
    let domain = if region.starts_with("cn-") {
        "amazonaws.com.cn"
    } else {
        "amazonaws.com"
    };
    format!("https://secretsmanager.{region}.{domain}")
}

/// AWS throttles with the status 400.
fn is_busy(response: &Response) -> bool {
    let passing = [
        "ThrottlingException",
        "TooManyRequestsException",
        "RequestLimitExceeded",
        "InternalServiceError",
        "InternalFailure",
    ];
    has_busy_status(response) || is_error(response, &passing)
}

fn is_error(response: &Response, kinds: &[&str]) -> bool {
    if response.is_success() {
        return false;
    }
    let reply: ErrorReply = json_of(response).unwrap_or_default();
    // The kind may have a namespace before it.
    let given = reply.kind.unwrap_or_default();
    kinds.iter().any(|kind| given.ends_with(kind))
}

fn refused(connection: &Connection, response: &Response) -> StoreError {
    let service = connection.service();
    let ErrorReply { kind, message } = json_of(response).unwrap_or_default();
    let answer = Refusal::new(response, kind.into_iter().chain(message).collect());

    let of_ended_keys = [
        "ExpiredTokenException",
        "UnrecognizedClientException",
        "InvalidClientTokenId",
    ];
    if is_error(response, &of_ended_keys) {
        return StoreError::TokenRefused { service, answer };
    }
    StoreError::Refused { service, answer }
}
