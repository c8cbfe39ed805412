//! Secrets that live in Vault or AWS Secrets Manager. They are fetched when a plan needs them.

mod aws;
mod vault;

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    engine::{
        checks::as_text,
        http::{Response, Transport, send_own_call},
        redact::{KnownSecrets, View},
        secrets::{Keyring, Secrecy, Secret},
        variables::{Unavailable, Variables},
    },
    model::{Reference, SecretStore, StoreKind, StoreTest, limits},
};

/// A longer text in a secret store's error is a page, and no reason.
const LONGEST_REASON: usize = 1000;

/// Each message finishes the sentence "The secret is unavailable: …".
#[derive(Debug, thiserror::Error)]
enum FetchError {
    #[error("the connection to {service} holds a character that HTTP does not allow")]
    InvalidConnection { service: &'static str },
    #[error("{service} could not be asked. {cause}")]
    Unreachable {
        service: &'static str,
        cause: String,
    },
    #[error("{service} answered {answer}")]
    Refused {
        service: &'static str,
        answer: String,
    },
    #[error("the answer of {service} holds no secret")]
    NoSecret { service: &'static str },
}

/// Fetches these references. Each then has its value, or the reason why there is none.
pub async fn fetch(
    transport: &Transport,
    variables: &mut Variables,
    references: &BTreeSet<String>,
) {
    for text in references {
        let value = fetch_value(transport, variables, text).await;
        variables.fetched.values.insert(text.clone(), value);
    }
}

async fn fetch_value(
    transport: &Transport,
    variables: &mut Variables,
    text: &str,
) -> Result<Secret, Unavailable> {
    let reference = Reference::parse(text).map_err(|error| Unavailable(error.to_string()))?;
    let Some(secret_store) = variables.tree.store(reference.kind) else {
        return Err(Unavailable(
            "the workspace has no connection to its secret store".into(),
        ));
    };
    let documents = &mut variables.fetched.documents;
    if !documents.contains_key(reference.document) {
        let document =
            fetch_document(transport, &variables.keyring, secret_store, &reference).await;
        documents.insert(reference.document.into(), document);
    }
    let document = documents[reference.document].clone()?;
    match reference.key {
        Some(key) => value_of_key(&document, key),
        None => Ok(document),
    }
}

async fn fetch_document(
    transport: &Transport,
    keyring: &Keyring,
    secret_store: &SecretStore,
    reference: &Reference<'_>,
) -> Result<Secret, Unavailable> {
    let credential = open_credential(keyring, secret_store)?;
    read(transport, secret_store, &credential, reference.path)
        .await
        .map_err(|error| without_credential(&error, &credential))
}

/// Asks a store for something that takes its credential, and that holds none of its secrets.
pub async fn test(
    transport: &Transport,
    keyring: &Keyring,
    secret_store: &SecretStore,
) -> StoreTest {
    let service = service_name(secret_store.kind);
    match try_credential(transport, keyring, secret_store).await {
        Ok(()) => StoreTest {
            ok: true,
            message: format!("{service} accepts the credential."),
        },
        Err(Unavailable(cause)) => StoreTest {
            ok: false,
            message: format!("The test failed: {cause}."),
        },
    }
}

async fn try_credential(
    transport: &Transport,
    keyring: &Keyring,
    secret_store: &SecretStore,
) -> Result<(), Unavailable> {
    let credential = open_credential(keyring, secret_store)?;
    let kind = secret_store.kind;
    let path = match kind {
        StoreKind::Vault => vault::OWN_TOKEN,
        StoreKind::AwsSm => aws::ABSENT_SECRET,
    };
    let masked = |error| without_credential(&error, &credential);
    let response = ask(transport, secret_store, &credential, path)
        .await
        .map_err(masked)?;

    let is_accepted = match kind {
        StoreKind::Vault => response.status == 200 && vault::document(&response).is_some(),
        StoreKind::AwsSm => aws::knows_key(&response),
    };
    if is_accepted {
        return Ok(());
    }
    Err(masked(FetchError::Refused {
        service: service_name(kind),
        answer: refusal(kind, &response),
    }))
}

fn open_credential(keyring: &Keyring, secret_store: &SecretStore) -> Result<Secret, Unavailable> {
    let opened = keyring.open(&secret_store.credential, secret_store.id);
    opened.map_err(|_| Unavailable("the store's credential is damaged".into()))
}

/// The error quotes the secret store, which may quote its credential.
fn without_credential(error: &FetchError, credential: &Secret) -> Unavailable {
    let mut secrets = KnownSecrets::default();
    secrets.add_secret(credential.expose(), Secrecy::Marked);
    Unavailable(secrets.mask().redact(&error.to_string(), View::Stored))
}

fn service_name(kind: StoreKind) -> &'static str {
    match kind {
        StoreKind::Vault => "Vault",
        StoreKind::AwsSm => "AWS Secrets Manager",
    }
}

async fn ask(
    transport: &Transport,
    secret_store: &SecretStore,
    credential: &Secret,
    path: &str,
) -> Result<Response, FetchError> {
    let service = service_name(secret_store.kind);
    let call = match secret_store.kind {
        StoreKind::Vault => vault::call(&secret_store.settings, credential, path),
        StoreKind::AwsSm => aws::call(&secret_store.settings, credential, path),
    };
    let call = call.ok_or(FetchError::InvalidConnection { service })?;

    let sent = send_own_call(transport, call).await;
    sent.response.map_err(|error| {
        let cause = error.message.trim_end_matches('.').to_owned();
        FetchError::Unreachable { service, cause }
    })
}

async fn read(
    transport: &Transport,
    secret_store: &SecretStore,
    credential: &Secret,
    path: &str,
) -> Result<Secret, FetchError> {
    let service = service_name(secret_store.kind);
    let response = ask(transport, secret_store, credential, path).await?;
    if response.status != 200 {
        let answer = refusal(secret_store.kind, &response);
        return Err(FetchError::Refused { service, answer });
    }

    let document = match secret_store.kind {
        StoreKind::Vault => vault::document(&response),
        StoreKind::AwsSm => aws::document(&response),
    };
    match document {
        Some(document) if document.size() <= limits::VALUE => Ok(document),
        _ => Err(FetchError::NoSecret { service }),
    }
}

/// The status, and the reason that the secret store gives.
fn refusal(kind: StoreKind, response: &Response) -> String {
    let mut reasons = match kind {
        StoreKind::Vault => vault::reasons(response),
        StoreKind::AwsSm => aws::reasons(response),
    };
    reasons.retain(|reason| reason.len() < LONGEST_REASON);
    let words: Vec<_> = reasons
        .iter()
        .flat_map(|reason| reason.split_whitespace())
        .collect();

    let status = response.status;
    if !words.is_empty() {
        format!("{status}: {}", words.join(" ").trim_end_matches('.'))
    } else if status == 404 {
        "404: nothing is at that path".into()
    } else {
        status.to_string()
    }
}

fn value_of_key(document: &Secret, key: &str) -> Result<Secret, Unavailable> {
    let Ok(mut json) = serde_json::from_str::<Value>(document.expose()) else {
        return Err(Unavailable(format!(
            "it is not JSON, so it has no key `{key}`"
        )));
    };
    match json.get_mut(key).map(Value::take) {
        None | Some(Value::Null) => Err(Unavailable(format!(
            "the store has it, but without the key `{key}`"
        ))),
        Some(value) => Ok(as_text(value).into()),
    }
}
