//! Secrets that live in Vault, AWS Secrets Manager or Azure Key Vault. They are fetched when a plan
//! needs them.
//!
//! ```text
//! fetch ─ StoreClient ─ a token, kept or new ─ vault, aws or azure ─ Connection ─ the wire
//! ```

mod aws;
mod aws_chain;
mod azure;
mod client;
mod connection;
mod error;
mod tokens;
mod vault;

use std::collections::BTreeSet;

use serde_json::Value;

pub use self::client::StoreClient;
use crate::engine::{
    checks::as_text,
    secrets::Secret,
    variables::{Located, Unavailable, Variables, locate},
};

/// Fetches these references. Each then has its value, or the reason why there is none.
pub async fn fetch(client: &StoreClient, variables: &mut Variables, references: &BTreeSet<String>) {
    for text in references {
        // Boxed, or every execution would carry the room for it.
        let value = Box::pin(fetch_value(client, variables, text)).await;
        variables.fetched.add(text, value, &variables.tree);
    }

    // A store may take seconds to answer.
    variables.drop_ended_loans().await;
}

async fn fetch_value(
    client: &StoreClient,
    variables: &mut Variables,
    text: &str,
) -> Result<Secret, Unavailable> {
    let located = locate(&variables.tree, text).map_err(|cause| Unavailable(cause.into()))?;
    let Located {
        reference,
        secret_store,
    } = located;

    let fetched = &mut variables.fetched;
    if !fetched.documents.contains_key(reference.document) {
        fetched.check_if_loan(secret_store).await?;
        let document = client.read(secret_store, &reference).await;
        fetched
            .documents
            .insert(reference.document.into(), document);
    }

    let document = fetched.documents[reference.document].clone()?;
    match reference.key {
        Some(key) => value_of_key(&document, key),
        None => Ok(document),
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
