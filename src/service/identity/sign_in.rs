//! Tokens, sessions and one-time links. Each is 256 random bits, and is stored only as its hash.

use base64::prelude::*;
use chrono::Duration;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::service::{App, audit, identity::passwords, identity::users};
use crate::{
    model::{
        AccountKind, Actor, AuditAction, AuditEntry, AuditTarget, Caller, Credential,
        CredentialKind, DateTime, Error, List, Me, Result, Uuid, now,
    },
    store::{self, Db, accounts::NewCredential},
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

pub fn random_credential() -> Zeroizing<String> {
    format!(
        "hp_{}",
        BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())
    )
    .into()
}

pub(in crate::service) fn hash(credential: &str) -> Vec<u8> {
    Sha256::digest(credential.trim()).to_vec()
}

pub(in crate::service) struct Issue {
    pub account_id: Uuid,
    pub kind: CredentialKind,
    pub name: String,
    pub source_id: Option<Uuid>,
    pub expires_at: Option<DateTime>,
}

impl Issue {
    pub fn new(account_id: Uuid, kind: CredentialKind, lifetime: Option<Duration>) -> Self {
        Self {
            account_id,
            kind,
            name: String::new(),
            source_id: None,
            expires_at: lifetime.map(|it| now() + it),
        }
    }

    pub async fn store_as(self, db: &impl Db, credential: &str) -> Result<Uuid> {
        let Self {
            account_id,
            kind,
            name,
            source_id,
            expires_at,
        } = self;
        let new = NewCredential {
            account_id,
            kind,
            name,
            hash: hash(credential),
            source_id,
            expires_at,
        };
        store::accounts::add_credential(db, new).await
    }

    /// Makes the credential. This is the only time that its text is known.
    pub async fn make(self, db: &impl Db) -> Result<Zeroizing<String>> {
        let credential = random_credential();
        self.store_as(db, &credential).await?;
        Ok(credential)
    }
}

async fn identify(app: &App, credential: &str, kinds: &[CredentialKind]) -> Result<Caller> {
    let found = store::accounts::by_credential(app.store.read(), hash(credential)).await?;
    let (caller, _) = found
        .filter(|(_, kind)| kinds.contains(kind))
        .ok_or(Error::Unauthenticated)?;
    app.credits.spend(caller.credential_id, 1)?;
    Ok(caller)
}

pub async fn by_token(app: &App, token: &str) -> Result<Caller> {
    identify(
        app,
        token,
        &[CredentialKind::Bootstrap, CredentialKind::Token],
    )
    .await
}

pub async fn by_session(app: &App, cookie: &str) -> Result<Caller> {
    identify(app, cookie, &[CredentialKind::Session]).await
}

/// Returns the account and the value of its session's cookie.
pub async fn sign_in(app: &App, input: SignIn) -> Result<(Me, Zeroizing<String>)> {
    let (mut link_id, mut source_id, mut new_hash) = (None, None, None);
    let mut lifetime = Some(now() + SESSION_LIFETIME);
    let account = match input {
        SignIn {
            link: Some(link),
            token: None,
            email: None,
            password,
        } => {
            let caller = identify(app, &link, &[CredentialKind::Link]).await?;
            if let Some(password) = password.filter(|_| caller.account.kind == AccountKind::User) {
                new_hash = Some(passwords::hash(password).await?);
            }
            link_id = Some(caller.credential_id);
            caller.account
        }
        SignIn {
            link: None,
            token: Some(token),
            email: None,
            password: None,
        } => {
            let caller = by_token(app, &token).await?;
            // The session does not outlive the token that opened it.
            let token = store::accounts::credential(
                app.store.read(),
                caller.credential_id,
                CredentialKind::Token,
            )
            .await?;
            lifetime = lifetime.min(token.and_then(|token| token.expires_at).or(lifetime));
            source_id = Some(caller.credential_id);
            caller.account
        }
        SignIn {
            link: None,
            token: None,
            email: Some(email),
            password: Some(password),
        } => {
            let email = users::normal_email(&email)?;
            app.credits.attempt(&email)?;
            let (account, hash) = store::accounts::by_email(app.store.read(), &email)
                .await?
                .unzip();
            passwords::verify(password, hash.flatten()).await?;
            account.ok_or(Error::Unauthenticated)?
        }
        _ => {
            return Err(Error::Invalid(
                "Give `email` and `password`, or `link`, or `token`.".into(),
            ));
        }
    };
    let tx = app.store.begin_outside_workspace().await?;
    if let Some(id) = link_id
        && !store::accounts::remove_credential(&tx, id, CredentialKind::Link).await?
    {
        return Err(Error::Unauthenticated);
    }
    if let Some(hash) = new_hash {
        store::accounts::set_password(&tx, account.id, hash, Uuid::nil()).await?;
    }
    let cookie = Issue {
        source_id,
        expires_at: lifetime,
        ..Issue::new(account.id, CredentialKind::Session, None)
    }
    .make(&tx)
    .await?;
    audit::record_for_account(
        &tx,
        account.id,
        AuditEntry::new(
            Actor::from(&account),
            None,
            AuditAction::UserSignIn,
            AuditTarget::new(account.id, &account.name),
        ),
    )
    .await?;
    tx.commit().await?;
    Ok((users::me(app, account.id).await?, cookie))
}

pub async fn own_credentials(
    app: &App,
    caller: &Caller,
    kind: CredentialKind,
) -> Result<List<Credential>> {
    let all = store::accounts::credentials(app.store.read(), caller.account.id, kind).await?;
    Ok(all
        .into_iter()
        .map(|it| Credential {
            current: it.id == caller.credential_id,
            ..it
        })
        .collect())
}

/// One of the caller's own sessions, or with no id the one that this call came by.
pub async fn end_session(app: &App, caller: &Caller, id: Option<Uuid>) -> Result<()> {
    let tx = app.store.begin_outside_workspace().await?;
    if let Some(id) = id {
        let session = store::accounts::credential(&tx, id, CredentialKind::Session).await?;
        session
            .filter(|it| it.account_id == caller.account.id)
            .ok_or(Error::NotFound("session"))?;
    }
    store::accounts::remove_credential(
        &tx,
        id.unwrap_or(caller.credential_id),
        CredentialKind::Session,
    )
    .await?;
    tx.commit().await
}

/// The code of a link that signs the administrator in once.
pub async fn administrator_link(app: &App) -> Result<Zeroizing<String>> {
    link(app.store.begin_outside_workspace().await?, None).await
}

pub(in crate::service) async fn link(
    tx: store::Tx,
    email: Option<&str>,
) -> Result<Zeroizing<String>> {
    let account = match email {
        Some(email) => store::accounts::by_email(&tx, &users::normal_email(email)?)
            .await?
            .map(|(account, _)| account),
        None => store::accounts::administrator(&tx).await?,
    };
    let code = Issue::new(
        account.ok_or(Error::NotFound("user"))?.id,
        CredentialKind::Link,
        Some(LINK_LIFETIME),
    )
    .make(&tx)
    .await?;
    tx.commit().await?;
    Ok(code)
}
