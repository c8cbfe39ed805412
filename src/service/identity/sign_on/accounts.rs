//! Which account a person from the provider gets.

use super::Refusal;
use crate::{
    model::{
        Account, AccountKind, Actor, AuditAction, AuditEntry, AuditTarget, CredentialKind, Error,
        ProviderPerson, Result, Uuid,
    },
    service::{App, access::Administrator, audit, identity::users},
    store::{self, Tx, accounts::StoredAccount},
};

pub(super) async fn find_or_make(app: &App, person: &ProviderPerson) -> Result<Account, Refusal> {
    let tx = app.store.begin_outside_workspace().await?;
    let account = match store::sign_on::account_of(&tx, person).await? {
        Some(id) => welcome_back(&tx, id, person).await?,
        None => match with_same_email(&tx, person).await? {
            Some(existing) => join(&tx, existing, person).await?,
            None => make(&tx, person).await?,
        },
    };
    tx.commit().await?;
    Ok(account)
}

async fn welcome_back(tx: &Tx, id: Uuid, person: &ProviderPerson) -> Result<Account, Refusal> {
    let stored = store::accounts::find(tx, id).await?;
    let stored = stored.ok_or(Error::NotFound("user"))?;
    if stored.disabled {
        return Err(Refusal::Disabled(stored.account));
    }

    store::sign_on::set_groups(tx, id, &person.groups).await?;
    Ok(stored.account)
}

async fn with_same_email(tx: &Tx, person: &ProviderPerson) -> Result<Option<StoredAccount>> {
    match person.claimed_email() {
        Some(email) => store::accounts::find_by_email(tx, &email).await,
        None => Ok(None),
    }
}

async fn join(
    tx: &Tx,
    existing: StoredAccount,
    person: &ProviderPerson,
) -> Result<Account, Refusal> {
    let account = existing.account;
    if !person.is_email_verified {
        return Err(Refusal::UnverifiedEmail);
    }
    let has_subject = store::sign_on::groups(tx, account.id).await?.is_some();
    if has_subject || account.kind != AccountKind::User {
        return Err(Refusal::EmailTaken);
    }
    if existing.disabled {
        return Err(Refusal::Disabled(account));
    }

    store::sign_on::link(tx, account.id, person).await?;
    // An invitation that is still out would be a second way in.
    store::credentials::remove_all(tx, account.id, CredentialKind::Link).await?;
    record(tx, AuditAction::UserLink, &account).await?;
    Ok(account)
}

/// An email that is not verified is not stored, or it could keep its real holder out.
async fn make(tx: &Tx, person: &ProviderPerson) -> Result<Account, Refusal> {
    if !store::sign_on::lists(tx).await?.admit(person) {
        // The same as for an email that has an account, so that a mere claim does not tell.
        if !person.is_email_verified {
            return Err(Refusal::UnverifiedEmail);
        }
        return Err(Refusal::NotListed);
    }

    let name = person.account_name();
    let email = person.verified_email();
    let account = store::accounts::insert(tx, AccountKind::User, name, email).await?;
    store::sign_on::link(tx, account.id, person).await?;
    record(tx, AuditAction::UserCreate, &account).await?;
    Ok(account)
}

async fn record(tx: &Tx, action: AuditAction, account: &Account) -> Result<()> {
    let target = AuditTarget::new(account.id, &account.name);
    let entry = AuditEntry::new(Actor::sign_on(), None, action, target);
    audit::record_for_account(tx, account.id, entry).await
}

/// Lets the account be joined by its email again, as after a move to another provider.
pub async fn unlink(app: &App, administrator: &Administrator, id: Uuid) -> Result<()> {
    let tx = app.store.begin_outside_workspace().await?;
    let user = users::get(&tx, id).await?;
    if store::sign_on::unlink(&tx, id).await? {
        let actor = &administrator.account;
        audit::record_on_account(&tx, actor, AuditAction::UserUnlink, &user).await?;
    }
    tx.commit().await
}
