//! A disabled user keeps their memberships, and has no credential until they are enabled again.

use super::{token_chains, users};
use crate::{
    model::{Account, Actor, AuditAction, CredentialKind, Error, Result, Uuid},
    service::{App, access::Administrator, audit},
    store::{self, Tx},
};

pub async fn disable(app: &App, administrator: &Administrator, id: Uuid) -> Result<()> {
    let actor = &administrator.account;

    let tx = app.store.begin_outside_workspace().await?;
    let user = users::get(&tx, id).await?;
    if store::accounts::set_disabled(&tx, id, true).await? {
        end_credentials(&tx, actor, id).await?;
        audit::record_on_account(&tx, actor, AuditAction::UserDisable, &user).await?;
    }
    tx.commit().await
}

/// No credential comes back. The user signs in anew.
pub async fn enable(app: &App, administrator: &Administrator, id: Uuid) -> Result<()> {
    let actor = &administrator.account;

    let tx = app.store.begin_outside_workspace().await?;
    let user = users::get(&tx, id).await?;
    if store::accounts::set_disabled(&tx, id, false).await? {
        audit::record_on_account(&tx, actor, AuditAction::UserEnable, &user).await?;
    }
    tx.commit().await
}

async fn end_credentials(tx: &Tx, actor: &Account, user: Uuid) -> Result<()> {
    for token in store::credentials::list(tx, user, CredentialKind::Token).await? {
        // It may have gone with the token that it was made with.
        if store::credentials::find(tx, token.id).await?.is_some() {
            token_chains::revoke(tx, Actor::from(actor), token).await?;
        }
    }
    store::credentials::remove_sign_ins(tx, user, None).await
}

/// Comes before each new credential of an account. Disabling then waits for the transaction, and so
/// cannot miss that credential.
pub(super) async fn hold_enabled(tx: &Tx, account: Uuid) -> Result<()> {
    if !store::accounts::lock_if_enabled(tx, account).await? {
        return Err(Error::Forbidden("This user is disabled.".into()));
    }
    Ok(())
}
