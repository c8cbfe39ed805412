//! People. They are invited by a one-time link, so no mail server is needed.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use super::{Policy, credentials, disabling, passwords};
use crate::{
    model::{
        Account, AccountKind, AuditAction, Caller, CredentialKind, Error, List, Me, Result, Role,
        StoredCredential, User, Uuid, name, require,
    },
    service::{
        App,
        access::{Administrator, Person},
        audit,
    },
    store::{self, Db, Tx, accounts::StoredAccount},
};

const INVITE_LIFETIME: chrono::Duration = chrono::Duration::days(7);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewUser {
    name: String,
    email: String,
}

/// A user, with the link that lets them in.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invited {
    id: Uuid,
    kind: AccountKind,
    name: String,
    #[schema(required)]
    email: Option<String>,
    admin: bool,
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

/// `server_url` is where people reach the server.
pub async fn create(
    app: &App,
    administrator: &Administrator,
    server_url: &str,
    input: NewUser,
) -> Result<Invited> {
    name::check_label("name", &input.name)?;
    let email = normalize_email(&input.email)?;
    require!(
        is_address(&email),
        "`email` must be an address such as name@example.com."
    );

    let tx = app.store.begin_outside_workspace().await?;
    let inserted = store::accounts::insert(&tx, AccountKind::User, input.name, Some(email)).await;
    let taken = "There is already a user with that `email`.";
    let user = inserted.map_err(|error| error.explain_conflict(taken))?;

    invite(tx, administrator, server_url, user).await
}

/// Makes a new link, which replaces any earlier one. This is also how a password is reset.
pub async fn invite_again(
    app: &App,
    administrator: &Administrator,
    server_url: &str,
    id: Uuid,
) -> Result<Invited> {
    let tx = app.store.begin_outside_workspace().await?;
    let user = get(&tx, id).await?;
    invite(tx, administrator, server_url, user).await
}

async fn invite(
    tx: Tx,
    administrator: &Administrator,
    server_url: &str,
    user: Account,
) -> Result<Invited> {
    disabling::hold_enabled(&tx, user.id).await?;
    store::credentials::remove_all(&tx, user.id, CredentialKind::Link).await?;
    let link = StoredCredential::new(user.id, CredentialKind::Link).lasting(INVITE_LIFETIME);
    let code = credentials::issue(&tx, &link).await?;

    audit::record_on_account(&tx, &administrator.account, AuditAction::UserInvite, &user).await?;
    tx.commit().await?;

    Ok(Invited {
        id: user.id,
        kind: user.kind,
        name: user.name,
        email: user.email,
        admin: user.admin,
        invite_url: format!("{server_url}/invite#{}", code.as_str()),
    })
}

/// For the administrator, and for owners, who choose members from it.
pub async fn list(app: &App, person: &Person) -> Result<List<User>> {
    let db = app.store.read();

    let roles = store::members::roles(db, person.account.id).await?;
    let owns_a_workspace = roles.values().any(|role| *role == Role::Owner);
    if !owns_a_workspace {
        Administrator::try_from(Caller::clone(person))?;
    }

    let items = store::accounts::users(db).await?;
    Ok(List { items })
}

pub async fn delete(app: &App, administrator: &Administrator, id: Uuid) -> Result<()> {
    let tx = app.store.begin_outside_workspace().await?;
    let user = get(&tx, id).await?;

    // The entry comes first, since it goes to the workspaces that the user is still in.
    audit::record_on_account(&tx, &administrator.account, AuditAction::UserDelete, &user).await?;

    // Service tokens belong to their workspaces, whose pipelines must not stop when someone leaves.
    store::credentials::detach_service_tokens(&tx, id).await?;
    store::accounts::delete(&tx, id).await?;
    tx.commit().await
}

pub async fn me(app: &App, caller: &Caller) -> Result<Me> {
    describe(app.store.read(), app.policy, caller.account.id).await
}

pub(super) async fn describe(db: &impl Db, policy: Policy, id: Uuid) -> Result<Me> {
    let Some(stored) = store::accounts::find(db, id).await? else {
        return Err(Error::Unauthenticated);
    };
    Ok(Me {
        id,
        may_create_workspaces: policy.lets_create_workspaces(&stored.account),
        kind: stored.account.kind,
        name: stored.account.name,
        email: stored.account.email,
        admin: stored.account.admin,
        roles: store::members::roles(db, id).await?,
        limits: store::members::limits(db, id).await?,
        has_password: stored.password_hash.is_some(),
    })
}

/// Also ends the account's other sessions and its links.
pub async fn set_password(app: &App, caller: &Caller, input: NewPassword) -> Result<()> {
    app.policy.check_passwords()?;
    let account = &caller.account;
    let Some(email) = &account.email else {
        let refusal = "Only an account with an email has a password.";
        return Err(Error::Forbidden(refusal.into()));
    };
    let Some(stored) = store::accounts::find(app.store.read(), account.id).await? else {
        return Err(Error::Unauthenticated);
    };

    if stored.password_hash.is_some() {
        app.credits.attempt_password(email)?;
        let given = input.current_password.unwrap_or_default();
        let is_right = passwords::matches(given, stored.password_hash).await?;
        require!(is_right, "`currentPassword` is wrong.");
    }
    let new_hash = passwords::hash(input.password).await?;

    let tx = app.store.begin_outside_workspace().await?;
    store::accounts::set_password_hash(&tx, account.id, new_hash).await?;
    store::credentials::remove_sign_ins(&tx, account.id, Some(caller.credential_id)).await?;
    audit::record_on_account(&tx, account, AuditAction::UserPassword, account).await?;
    tx.commit().await
}

/// The account with this id, if it is a user's.
pub(super) async fn find(db: &impl Db, id: Uuid) -> Result<Option<StoredAccount>> {
    let stored = store::accounts::find(db, id).await?;
    Ok(stored.filter(|stored| stored.account.kind == AccountKind::User))
}

pub(super) async fn get(db: &impl Db, id: Uuid) -> Result<Account> {
    let stored = find(db, id).await?.ok_or(Error::NotFound("user"))?;
    Ok(stored.account)
}

/// An email in the form that it is stored and looked up in.
pub(in crate::service) fn normalize_email(email: &str) -> Result<String> {
    let email = email.trim();
    name::check_label("email", email)?;
    Ok(email.to_lowercase())
}

fn is_address(email: &str) -> bool {
    let Some((mailbox, host)) = email.split_once('@') else {
        return false;
    };
    !mailbox.is_empty() && !host.is_empty() && !email.contains(' ')
}
