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
    model::{Reference, SecretStore, StoreKind, limits},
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
    let Ok(credential) = keyring.open(&secret_store.credential, secret_store.id) else {
        return Err(Unavailable("the store's credential is damaged".into()));
    };
    ask(transport, secret_store, &credential, reference)
        .await
        .map_err(|error| {
            // The error quotes the secret store, which may quote its credential.
            let mut secrets = KnownSecrets::default();
            secrets.add_secret(credential.expose(), Secrecy::Marked);
            Unavailable(secrets.mask().redact(&error.to_string(), View::Stored))
        })
}

async fn ask(
    transport: &Transport,
    secret_store: &SecretStore,
    credential: &Secret,
    reference: &Reference<'_>,
) -> Result<Secret, FetchError> {
    let service = match secret_store.kind {
        StoreKind::Vault => "Vault",
        StoreKind::AwsSm => "AWS Secrets Manager",
    };
    let call = match secret_store.kind {
        StoreKind::Vault => vault::call(&secret_store.settings, credential, reference),
        StoreKind::AwsSm => aws::call(&secret_store.settings, credential, reference),
    };
    let call = call.ok_or(FetchError::InvalidConnection { service })?;

    let response = send_own_call(transport, call)
        .await
        .response
        .map_err(|error| {
            let cause = error.message.trim_end_matches('.').to_owned();
            FetchError::Unreachable { service, cause }
        })?;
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
