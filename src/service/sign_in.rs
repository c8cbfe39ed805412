//! Tokens, sessions and one-time links. Each is 256 random bits, and is stored only as its hash.

use base64::prelude::*;
use chrono::Duration;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use super::App;
use crate::{
    model::{Account, Caller, CredentialKind, DateTime, Error, Result, Uuid, now},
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
}

pub fn random_credential() -> Zeroizing<String> {
    format!("hp_{}", BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>())).into()
}

pub(super) fn hash(credential: &str) -> Vec<u8> {
    Sha256::digest(credential.trim()).to_vec()
}

pub(super) struct Issue {
    pub account_id: Uuid,
    pub kind: CredentialKind,
    pub name: String,
    pub source_id: Option<Uuid>,
    pub expires_at: Option<DateTime>,
}

impl Issue {
    pub fn new(account_id: Uuid, kind: CredentialKind, lifetime: Option<Duration>) -> Self {
        Self { account_id, kind, name: String::new(), source_id: None, expires_at: lifetime.map(|it| now() + it) }
    }

    pub async fn store_as(self, db: &impl Db, credential: &str) -> Result<Uuid> {
        let Self { account_id, kind, name, source_id, expires_at } = self;
        let new = NewCredential { account_id, kind, name, hash: hash(credential), source_id, expires_at };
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
    found.filter(|(_, kind)| kinds.contains(kind)).map(|(caller, _)| caller).ok_or(Error::Unauthenticated)
}

pub async fn by_token(app: &App, token: &str) -> Result<Caller> {
    identify(app, token, &[CredentialKind::Bootstrap]).await
}

pub async fn by_session(app: &App, cookie: &str) -> Result<Caller> {
    identify(app, cookie, &[CredentialKind::Session]).await
}

/// Returns the account and the value of its session's cookie.
pub async fn sign_in(app: &App, input: SignIn) -> Result<(Account, Zeroizing<String>)> {
    let (caller, one_time) = match &input {
        SignIn { link: Some(link), token: None } => (identify(app, link, &[CredentialKind::Link]).await?, true),
        SignIn { link: None, token: Some(token) } => (by_token(app, token).await?, false),
        _ => return Err(Error::Invalid("Give either `link` or `token`.".into())),
    };
    let tx = app.store.begin().await?;
    if one_time && !store::accounts::remove_credential(&tx, caller.credential_id, CredentialKind::Link).await? {
        return Err(Error::Unauthenticated);
    }
    let session = Issue::new(caller.account.id, CredentialKind::Session, Some(SESSION_LIFETIME));
    let cookie = Issue { source_id: (!one_time).then_some(caller.credential_id), ..session }.make(&tx).await?;
    tx.commit().await?;
    Ok((caller.account, cookie))
}

pub async fn sign_out(app: &App, caller: &Caller) -> Result<()> {
    let tx = app.store.begin().await?;
    store::accounts::remove_credential(&tx, caller.credential_id, CredentialKind::Session).await?;
    Ok(tx.commit().await?)
}

/// The code of a link that signs the administrator in once.
pub async fn administrator_link(app: &App) -> Result<Zeroizing<String>> {
    let tx = app.store.begin().await?;
    let administrator = store::accounts::administrator(&tx).await?.ok_or(Error::NotFound("administrator"))?;
    let code = Issue::new(administrator.id, CredentialKind::Link, Some(LINK_LIFETIME)).make(&tx).await?;
    tx.commit().await?;
    Ok(code)
}
