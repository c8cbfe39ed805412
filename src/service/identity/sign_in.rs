//! Opening and ending browser sessions, and the one-time links that open one.

use chrono::Duration;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use super::{
    credentials, disabling,
    failed_sign_ins::{Failure, refuse},
    passwords, users,
};
use crate::{
    model::{
        Account, AccountKind, AuditAction, AuditEntry, AuditTarget, Caller, CredentialKind, Error,
        Me, Result, StoredCredential, Uuid,
    },
    service::{App, audit},
    store::{self, Tx},
};

pub const SESSION_LIFETIME: Duration = Duration::days(14);
const LINK_LIFETIME: Duration = Duration::minutes(15);

/// One of the ways to open a session.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    /// The code after the `#` of a sign-in link.
    #[schema(value_type = Option<String>)]
    link: Option<Zeroizing<String>>,
    #[schema(value_type = Option<String>)]
    token: Option<Zeroizing<String>>,
    email: Option<String>,
    /// With `email`, the account's password. With `link`, a new one for it.
    #[schema(value_type = Option<String>)]
    password: Option<Zeroizing<String>>,
}

/// How someone showed that an account is theirs.
#[derive(Clone, Copy)]
pub(super) enum SignInMethod {
    Password,
    Link,
    LinkWithNewPassword,
    Token,
    SingleSignOn,
}

impl SignInMethod {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Password => "by password",
            Self::Link => "by link",
            Self::LinkWithNewPassword => "by link, setting a password",
            Self::Token => "by token",
            Self::SingleSignOn => "by single sign-on",
        }
    }
}

pub struct OpenedSession {
    pub me: Me,
    pub cookie: Zeroizing<String>,
}

/// The ways to sign in that this server has, beside links and tokens.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SignInOptions {
    passwords: bool,
    single_sign_on: bool,
}

pub fn options(app: &App) -> SignInOptions {
    SignInOptions {
        passwords: app.policy.passwords,
        single_sign_on: app.sign_on_provider.is_some(),
    }
}

pub async fn sign_in(app: &App, input: SignIn) -> Result<OpenedSession> {
    if input.password.is_some() {
        app.policy.check_passwords()?;
    }

    match input {
        SignIn {
            link: Some(code),
            token: None,
            email: None,
            password,
        } => with_link(app, &code, password).await,
        SignIn {
            link: None,
            token: Some(token),
            email: None,
            password: None,
        } => with_token(app, &token).await,
        SignIn {
            link: None,
            token: None,
            email: Some(email),
            password: Some(password),
        } => with_password(app, &email, password).await,
        _ => {
            let message = "Give `email` and `password`, or `link`, or `token`.";
            Err(Error::Invalid(message.into()))
        }
    }
}

/// Uses the link up. A user may set a new password with it.
async fn with_link(
    app: &App,
    code: &str,
    new_password: Option<Zeroizing<String>>,
) -> Result<OpenedSession> {
    let caller = match credentials::by_link(app, code).await {
        Err(Error::Unauthenticated) => return Err(refuse(app, Failure::InvalidLink).await),
        other => other?,
    };
    let account = &caller.account;

    let mut new_hash = None;
    if let Some(password) = new_password
        && account.kind == AccountKind::User
    {
        new_hash = Some(passwords::hash(password).await?);
    }

    let tx = app.store.begin_outside_workspace().await?;
    disabling::hold_enabled(&tx, account.id).await?;
    let was_unused =
        store::credentials::remove(&tx, caller.credential_id, CredentialKind::Link).await?;
    if !was_unused {
        return Err(Error::Unauthenticated);
    }

    let mut method = SignInMethod::Link;
    if let Some(hash) = new_hash {
        store::accounts::set_password_hash(&tx, account.id, hash).await?;
        store::credentials::remove_sign_ins(&tx, account.id, None).await?;
        method = SignInMethod::LinkWithNewPassword;
    }
    open_session(app, tx, account, new_session(account), method).await
}

/// The session does not outlive the token.
async fn with_token(app: &App, token: &str) -> Result<OpenedSession> {
    let caller = match credentials::by_token(app, token).await {
        Err(Error::Unauthenticated) => return Err(refuse(app, Failure::InvalidToken).await),
        other => other?,
    };

    let tx = app.store.begin_outside_workspace().await?;
    let Some(token) = store::credentials::find(&tx, caller.credential_id).await? else {
        return Err(Error::Unauthenticated);
    };
    let session = new_session(&caller.account).ending_with(&token);
    open_session(app, tx, &caller.account, session, SignInMethod::Token).await
}

async fn with_password(
    app: &App,
    email: &str,
    password: Zeroizing<String>,
) -> Result<OpenedSession> {
    let email = users::normalize_email(email)?;
    app.credits.attempt_password(&email)?;

    let found = store::accounts::find_by_email(app.store.read(), &email).await?;
    let hash = found.as_ref().and_then(|user| user.password_hash.clone());
    let is_right = passwords::matches(password, hash).await?;

    let Some(user) = found else {
        return Err(refuse(app, Failure::UnknownEmail).await);
    };
    if !is_right {
        return Err(refuse(app, Failure::WrongPassword(&user.account)).await);
    }
    if user.disabled {
        let failure = Failure::Disabled(&user.account, SignInMethod::Password);
        return Err(refuse(app, failure).await);
    }
    open_for(app, &user.account, SignInMethod::Password).await
}

/// For someone who has shown that the account is theirs.
pub(super) async fn open_for(
    app: &App,
    account: &Account,
    method: SignInMethod,
) -> Result<OpenedSession> {
    let tx = app.store.begin_outside_workspace().await?;
    open_session(app, tx, account, new_session(account), method).await
}

fn new_session(account: &Account) -> StoredCredential {
    StoredCredential::new(account.id, CredentialKind::Session).lasting(SESSION_LIFETIME)
}

async fn open_session(
    app: &App,
    tx: Tx,
    account: &Account,
    session: StoredCredential,
    method: SignInMethod,
) -> Result<OpenedSession> {
    let cookie = credentials::issue(&tx, &session).await?;

    let target = AuditTarget::new(account.id, &account.name).with_detail(method.in_words());
    let entry = AuditEntry::new(account.into(), None, AuditAction::UserSignIn, target);
    audit::record_for_account(&tx, account.id, entry).await?;

    let me = users::describe(&tx, app.policy, account.id).await?;
    tx.commit().await?;

    Ok(OpenedSession { me, cookie })
}

/// Ends the session that this call came by. For a call with a token it does nothing.
pub async fn sign_out(app: &App, caller: &Caller) -> Result<()> {
    let tx = app.store.begin_outside_workspace().await?;
    store::credentials::remove(&tx, caller.credential_id, CredentialKind::Session).await?;
    tx.commit().await
}

/// Ends one of the caller's own sessions.
pub async fn end_session(app: &App, caller: &Caller, id: Uuid) -> Result<()> {
    let tx = app.store.begin_outside_workspace().await?;

    let found = store::credentials::find(&tx, id).await?;
    let is_own = found.is_some_and(|session| session.account_id == caller.account.id);
    if !is_own || !store::credentials::remove(&tx, id, CredentialKind::Session).await? {
        return Err(Error::NotFound("session"));
    }
    tx.commit().await
}

/// The code of a link that signs the administrator in once.
pub async fn administrator_link(app: &App) -> Result<Zeroizing<String>> {
    let tx = app.store.begin_outside_workspace().await?;
    let Some(administrator) = store::accounts::administrator(&tx).await? else {
        return Err(Error::NotFound("user"));
    };

    let code = issue_link(&tx, &administrator).await?;
    tx.commit().await?;
    Ok(code)
}

/// The code of a link that signs this account in once, within a few minutes.
pub(in crate::service) async fn issue_link(
    tx: &Tx,
    account: &Account,
) -> Result<Zeroizing<String>> {
    let link = StoredCredential::new(account.id, CredentialKind::Link).lasting(LINK_LIFETIME);
    credentials::issue(tx, &link).await
}
