//! People: invited by a one-time link, with no mail server.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::service::{
    App,
    access::{Administrator, Person},
    audit,
    identity::passwords,
    identity::sign_in::Issue,
};
use crate::{
    model::{
        Account, AccountKind, Actor, AuditAction, AuditEntry, AuditTarget, Caller, CredentialKind,
        Error, List, Me, Result, Role, Uuid, name, require,
    },
    store::{self, Db, Tx},
};

const INVITE_LIFETIME: chrono::Duration = chrono::Duration::days(7);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewUser {
    name: String,
    email: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invited {
    #[serde(flatten)]
    account: Account,
    /// Works once, within seven days.
    invite_url: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewPassword {
    #[schema(value_type = String)]
    password: Zeroizing<String>,
    /// Required if the account has one.
    #[schema(value_type = Option<String>)]
    current_password: Option<Zeroizing<String>>,
}

pub(in crate::service) fn normal_email(email: &str) -> Result<String> {
    name::check_label("email", email.trim())?;
    Ok(email.trim().to_lowercase())
}

/// `base` is the URL that people reach the server at.
pub async fn create(
    app: &App,
    caller: &Administrator,
    base: &str,
    NewUser { name, email }: NewUser,
) -> Result<Invited> {
    name::check_label("name", &name)?;
    let email = normal_email(&email)?;
    let sound = email
        .split_once('@')
        .is_some_and(|(user, host)| !user.is_empty() && !host.is_empty())
        && !email.contains(' ');
    require!(
        sound,
        "`email` must be an address such as name@example.com."
    );
    let tx = app.store.begin_outside_workspace().await?;
    let account = store::accounts::insert(&tx, AccountKind::User, name, Some(email))
        .await
        .map_err(|error| match error {
            Error::Conflict(_) => {
                Error::Conflict("There is already a user with that `email`.".into())
            }
            other => other,
        })?;
    invite(tx, caller, base, account).await
}

/// A new link, which replaces any earlier one. It is also how a forgotten password is reset.
pub async fn invite_again(
    app: &App,
    caller: &Administrator,
    base: &str,
    id: Uuid,
) -> Result<Invited> {
    let tx = app.store.begin_outside_workspace().await?;
    let account = find(&tx, id).await?;
    invite(tx, caller, base, account).await
}

async fn invite(tx: Tx, caller: &Caller, base: &str, account: Account) -> Result<Invited> {
    store::accounts::remove_credentials(&tx, account.id, CredentialKind::Link).await?;
    let code = Issue::new(account.id, CredentialKind::Link, Some(INVITE_LIFETIME))
        .make(&tx)
        .await?;
    audit::record_for_account(
        &tx,
        account.id,
        AuditEntry::new(
            Actor::from(&caller.account),
            None,
            AuditAction::UserInvite,
            AuditTarget::new(account.id, &account.name),
        ),
    )
    .await?;
    tx.commit().await?;
    Ok(Invited {
        account,
        invite_url: format!("{base}/invite#{}", *code),
    })
}

pub(in crate::service) async fn find(db: &impl Db, id: Uuid) -> Result<Account> {
    let found = store::accounts::find(db, id)
        .await?
        .map(|(account, _)| account);
    found
        .filter(|account| account.kind == AccountKind::User)
        .ok_or(Error::NotFound("user"))
}

/// For the administrator, and for owners, who choose members from it.
pub async fn list(app: &App, caller: &Person) -> Result<List<Account>> {
    if !store::members::roles(app.store.read(), caller.account.id)
        .await?
        .values()
        .any(|role| *role == Role::Owner)
    {
        Administrator::try_from(Caller::clone(caller))?;
    }
    Ok(List {
        items: store::accounts::users(app.store.read()).await?,
    })
}

pub async fn delete(app: &App, caller: &Administrator, id: Uuid) -> Result<()> {
    let tx = app.store.begin_outside_workspace().await?;
    audit::record_for_account(
        &tx,
        id,
        AuditEntry::new(
            Actor::from(&caller.account),
            None,
            AuditAction::UserDelete,
            AuditTarget::new(id, &find(&tx, id).await?.name),
        ),
    )
    .await?;
    store::accounts::delete(&tx, id).await?;
    tx.commit().await
}

pub async fn me(app: &App, id: Uuid) -> Result<Me> {
    let (account, hash) = store::accounts::find(app.store.read(), id)
        .await?
        .ok_or(Error::Unauthenticated)?;
    Ok(Me {
        roles: store::members::roles(app.store.read(), id).await?,
        account,
        has_password: hash.is_some(),
    })
}

/// Ends the account's other sessions.
pub async fn set_password(app: &App, caller: &Caller, input: NewPassword) -> Result<()> {
    let (account, old) = store::accounts::find(app.store.read(), caller.account.id)
        .await?
        .ok_or(Error::Unauthenticated)?;
    let email = account
        .email
        .as_ref()
        .ok_or_else(|| Error::Forbidden("Only an account with an email has a password.".into()))?;
    if old.is_some() {
        app.credits.attempt(email)?;
        let checked = passwords::verify(input.current_password.unwrap_or_default(), old).await;
        require!(checked.is_ok(), "`currentPassword` is wrong.");
    }
    let hash = passwords::hash(input.password).await?;
    let tx = app.store.begin_outside_workspace().await?;
    store::accounts::set_password(&tx, account.id, hash, caller.credential_id).await?;
    audit::record_for_account(
        &tx,
        account.id,
        AuditEntry::new(
            Actor::from(&account),
            None,
            AuditAction::UserPassword,
            AuditTarget::new(account.id, &account.name),
        ),
    )
    .await?;
    tx.commit().await
}
