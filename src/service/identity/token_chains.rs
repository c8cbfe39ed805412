//! A token that was made with a token ends with it. Otherwise a short-lived or leaked token could
//! make itself a lasting one.

use crate::{
    model::{
        AccountKind, Actor, AuditAction, AuditEntry, AuditTarget, Caller, CredentialKind, Error,
        Result, StoredCredential, Uuid, require,
    },
    service::audit,
    store::{self, Tx},
};

/// Deleting a token cascades down its chain, and SQLite refuses a cascade past a certain depth.
/// Without this limit a long chain could not be revoked.
const LONGEST_CHAIN: usize = 100;

/// Ties a new token to the token that its creator is using, if there is one.
pub(super) async fn tie_to_parent(
    tx: &Tx,
    creator: &Caller,
    token: StoredCredential,
) -> Result<StoredCredential> {
    let Some(parent) = token_in_use(tx, creator).await? else {
        return Ok(token);
    };

    // The administrator's token is how a server is set up, so replacing it must not stop the
    // services that were made with it.
    let is_for_service = token.account_id != creator.account.id;
    if is_for_service && parent.kind == CredentialKind::Bootstrap {
        return Ok(token);
    }

    require!(
        chain_length(tx, &parent).await? < LONGEST_CHAIN,
        "A chain of tokens, each made with the one before, can have at most {LONGEST_CHAIN}."
    );
    Ok(token.ending_with(&parent))
}

/// The caller's token, or the one that opened their session. A session that was opened in another
/// way has none, so what is made in it does not end at sign-out.
async fn token_in_use(tx: &Tx, caller: &Caller) -> Result<Option<StoredCredential>> {
    let credential = find_in_use(tx, caller.credential_id).await?;
    if credential.kind != CredentialKind::Session {
        return Ok(Some(credential));
    }
    match credential.source_id {
        Some(source) => Ok(Some(find_in_use(tx, source).await?)),
        None => Ok(None),
    }
}

/// Counts a token and its ancestors.
async fn chain_length(tx: &Tx, last: &StoredCredential) -> Result<usize> {
    let mut length = 1;
    let mut next = last.source_id;
    while let Some(id) = next {
        length += 1;
        next = find_in_use(tx, id).await?.source_id;
    }
    Ok(length)
}

/// A credential that the call depends on is missing only if it was revoked during the call.
async fn find_in_use(tx: &Tx, id: Uuid) -> Result<StoredCredential> {
    let found = store::credentials::find(tx, id).await?;
    found.ok_or(Error::Unauthenticated)
}

/// Revokes a token and all that descend from it, with an audit entry for each.
pub(in crate::service) async fn revoke(
    tx: &Tx,
    actor: Actor,
    token: StoredCredential,
) -> Result<()> {
    let mut revoked = Vec::new();
    let mut unvisited = vec![token];
    while let Some(token) = unvisited.pop() {
        unvisited.extend(store::credentials::tokens_made_with(tx, token.id).await?);
        revoked.push(token);
    }

    for token in revoked {
        record(tx, actor.clone(), AuditAction::TokenRevoke, &token).await?;
        store::credentials::remove(tx, token.id, token.kind).await?;

        // A service has one token, and is of no use without it.
        let holder = store::accounts::find(tx, token.account_id).await?;
        if holder.is_some_and(|holder| holder.account.kind == AccountKind::Service) {
            store::accounts::delete(tx, token.account_id).await?;
        }
    }
    Ok(())
}

/// Writes an audit entry in each workspace that the token opens.
pub(super) async fn record(
    tx: &Tx,
    actor: Actor,
    action: AuditAction,
    token: &StoredCredential,
) -> Result<()> {
    let name = match token.kind {
        CredentialKind::Bootstrap => "The administrator's token",
        _ => &token.name,
    };
    let entry = AuditEntry::new(actor, None, action, AuditTarget::new(token.id, name));
    audit::record_for_account(tx, token.account_id, entry).await
}
