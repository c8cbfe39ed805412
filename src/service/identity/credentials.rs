//! What tokens, sessions and one-time links share. Each is 256 random bits, and only its hash is
//! stored.

use base64::prelude::*;
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use super::disabling;
use crate::{
    model::{Caller, Credential, CredentialKind, Error, List, Result, StoredCredential},
    service::App,
    store::{self, Tx},
};

pub fn random_text() -> Zeroizing<String> {
    let random_bytes: [u8; 32] = rand::random();
    format!("hp_{}", BASE64_URL_SAFE_NO_PAD.encode(random_bytes)).into()
}

pub fn hash(text: &str) -> Vec<u8> {
    Sha256::digest(text.trim()).to_vec()
}

/// Stores a new credential and returns its text, which is known only this once.
pub(super) async fn issue(tx: &Tx, credential: &StoredCredential) -> Result<Zeroizing<String>> {
    disabling::hold_enabled(tx, credential.account_id).await?;

    let text = random_text();
    store::credentials::insert(tx, credential, hash(&text)).await?;
    Ok(text)
}

pub async fn by_token(app: &App, token: &str) -> Result<Caller> {
    let kinds = [CredentialKind::Bootstrap, CredentialKind::Token];
    authenticate(app, token, &kinds).await
}

pub async fn by_session(app: &App, cookie: &str) -> Result<Caller> {
    authenticate(app, cookie, &[CredentialKind::Session]).await
}

pub(super) async fn by_link(app: &App, code: &str) -> Result<Caller> {
    authenticate(app, code, &[CredentialKind::Link]).await
}

/// Finds who holds a credential of one of these kinds, and charges it for the call.
async fn authenticate(app: &App, text: &str, kinds: &[CredentialKind]) -> Result<Caller> {
    let found = app.store.find_holder(hash(text)).await?;
    let Some(holder) = found.filter(|holder| kinds.contains(&holder.kind)) else {
        return Err(Error::Unauthenticated);
    };

    app.credits.spend(holder.caller.credential_id, 1)?;
    Ok(holder.caller)
}

/// The caller's own tokens or sessions.
pub async fn list_own(
    app: &App,
    caller: &Caller,
    kind: CredentialKind,
) -> Result<List<Credential>> {
    let mut items = Vec::new();
    for stored in store::credentials::list(app.store.read(), caller.account.id, kind).await? {
        items.push(Credential {
            current: stored.id == caller.credential_id,
            ..stored.into()
        });
    }
    Ok(List { items })
}
