//! Personal tokens, which act as their person, and service tokens, which have a role of their own.

use chrono::Duration;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use super::{credentials, disabling, limits, token_chains};
use crate::{
    model::{
        AccountKind, Actor, AuditAction, Caller, Creator, Credential, CredentialKind, DateTime,
        Error, Limits, List, Result, Role, Standing, StoredCredential, Thing, Uuid, Workspace,
        is_unexpired, name, require,
    },
    service::{
        App,
        access::{Access, Granted, Own, Person},
    },
    store::{self, Tx},
};

const LOGIN_LIFETIME: Duration = Duration::days(30);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewToken {
    pub name: String,
    /// For a service's token, where it is required.
    pub role: Option<Role>,
    /// For a service's token: it may get the real values of secrets among flat values.
    #[serde(default)]
    pub read_secrets: bool,
    /// For a service's token whose role is viewer or runner.
    pub limits: Option<Limits>,
    /// A token that is made with a token expires no later than that one.
    pub expires_at: Option<DateTime>,
}

impl NewToken {
    /// The token that this asks for, as held by an account.
    fn for_account(&self, account_id: Uuid) -> Result<StoredCredential> {
        require!(is_unexpired(self.expires_at), "`expiresAt` is in the past.");
        Ok(StoredCredential {
            name: self.name.clone(),
            expires_at: self.expires_at,
            ..StoredCredential::new(account_id, CredentialKind::Token)
        })
    }
}

/// A person's approval of `hushpost login`, which made its token itself.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewLogin {
    /// The SHA-256 of the token, in hex.
    hash: String,
    name: String,
}

/// A new token, with its text.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct IssuedToken {
    id: Uuid,
    account_id: Uuid,
    name: String,
    /// For a service's token.
    #[schema(required)]
    role: Option<Role>,
    read_secrets: bool,
    #[schema(required)]
    limits: Option<Limits>,
    /// Always `false`, since this call was made with another credential.
    current: bool,
    #[schema(required)]
    expires_at: Option<DateTime>,
    created_at: DateTime,
    created_by: Creator,
    /// Shown this once.
    #[schema(value_type = String)]
    pub token: Zeroizing<String>,
}

/// Makes a service account in the workspace, and its one token.
pub async fn create_for_service(
    workspace: Granted<Thing<Workspace>, Own>,
    input: NewToken,
) -> Result<IssuedToken> {
    name::check_label("name", &input.name)?;
    let Some(role) = input.role else {
        let message = "`role` is required: viewer, runner, editor or owner.";
        return Err(Error::Invalid(message.into()));
    };

    let tx = workspace.begin_edit().await?;
    let standing = Standing {
        role,
        read_secrets: input.read_secrets,
        limits: limits::checked(&tx, workspace.scope.id, input.limits.clone(), None).await?,
    };
    standing.check()?;
    let limits = standing.own_limits();

    let service =
        store::accounts::insert(&tx, AccountKind::Service, input.name.clone(), None).await?;
    store::members::put(&tx, workspace.scope.id, service.id, standing).await?;

    let token = input.for_account(service.id)?;
    let issued = issue(tx, &workspace.caller, token).await?;
    Ok(IssuedToken {
        role: Some(role),
        read_secrets: input.read_secrets,
        limits,
        ..issued
    })
}

pub async fn create_personal(app: &App, person: &Person, input: NewToken) -> Result<IssuedToken> {
    name::check_label("name", &input.name)?;
    require!(
        input.role.is_none() && !input.read_secrets,
        "A personal token has its person's roles, so it takes no `role` or `readSecrets`."
    );
    require!(
        input.limits.is_none(),
        "A personal token has its person's limits. For other `limits`, make a service's token."
    );
    let token = input.for_account(person.account.id)?;

    let tx = app.store.begin_outside_workspace().await?;
    issue(tx, person, token).await
}

/// Stores a personal token whose text only the person's terminal knows.
pub async fn approve_login(app: &App, person: &Person, input: NewLogin) -> Result<Credential> {
    name::check_label("name", &input.name)?;
    let mut hash = [0; 32];
    require!(
        hex::decode_to_slice(&input.hash, &mut hash).is_ok(),
        "`hash` must be a SHA-256 in hex."
    );
    let token = StoredCredential {
        name: input.name,
        ..StoredCredential::new(person.account.id, CredentialKind::Token).lasting(LOGIN_LIFETIME)
    };

    let tx = app.store.begin_outside_workspace().await?;
    let holder = store::credentials::find_holder(&tx, hash.to_vec()).await?;
    if holder.is_some() {
        let message = "This login has been approved already.";
        return Err(Error::Conflict(message.into()));
    }
    let token = store_token(tx, person, token, hash.to_vec()).await?;
    Ok(token.into())
}

fn as_creator(caller: &Caller) -> Creator {
    Creator {
        id: caller.account.id,
        name: caller.account.name.clone(),
    }
}

async fn store_token(
    tx: Tx,
    creator: &Caller,
    token: StoredCredential,
    hash: Vec<u8>,
) -> Result<StoredCredential> {
    disabling::hold_enabled(&tx, creator.account.id).await?;
    let mut token = token_chains::tie_to_parent(&tx, creator, token).await?;
    token.created_by = Some(as_creator(creator));

    store::credentials::insert(&tx, &token, hash).await?;
    let actor = Actor::from(&creator.account);
    token_chains::record(&tx, actor, AuditAction::TokenCreate, &token).await?;
    tx.commit().await?;
    Ok(token)
}

async fn issue(tx: Tx, creator: &Caller, token: StoredCredential) -> Result<IssuedToken> {
    let text = credentials::random_text();
    let token = store_token(tx, creator, token, credentials::hash(&text)).await?;

    Ok(IssuedToken {
        id: token.id,
        account_id: token.account_id,
        name: token.name,
        role: None,
        read_secrets: false,
        limits: None,
        current: false,
        expires_at: token.expires_at,
        created_at: token.created_at,
        created_by: as_creator(creator),
        token: text,
    })
}

pub async fn list_for_services(
    workspace: Granted<Thing<Workspace>, Own>,
) -> Result<List<Credential>> {
    let db = workspace.app.store.read();
    let items = store::members::service_tokens(db, workspace.scope.id).await?;
    Ok(List { items })
}

pub async fn list_personal(app: &App, caller: &Caller) -> Result<List<Credential>> {
    credentials::list_own(app, caller, CredentialKind::Token).await
}

/// A personal token is revoked by its person or the administrator, and a service's by an owner of
/// a workspace that it is in.
pub async fn revoke(app: &App, caller: &Caller, id: Uuid) -> Result<()> {
    let db = app.store.read();
    let found = store::credentials::find(db, id).await?;
    let Some(token) = found.filter(|token| token.kind == CredentialKind::Token) else {
        return Err(no_such_token());
    };
    let Some(holder) = store::accounts::find(db, token.account_id).await? else {
        return Err(no_such_token());
    };

    let is_service = holder.account.kind == AccountKind::Service;
    let tx = if is_service {
        let owner = owner_of_service(app, caller, token.account_id).await?;
        owner.begin_edit().await?
    } else if token.account_id == caller.account.id || caller.account.admin {
        app.store.begin_outside_workspace().await?
    } else {
        return Err(no_such_token());
    };

    token_chains::revoke(&tx, Actor::from(&caller.account), token).await?;
    tx.commit().await
}

/// Proof that the caller owns a workspace that a service is in. A service that has duplicated its
/// workspace is in more than one.
async fn owner_of_service(app: &App, caller: &Caller, service: Uuid) -> Result<Access<Own>> {
    let roles = store::members::roles(app.store.read(), service).await?;

    let mut refusal = no_such_token();
    for workspace_id in roles.into_keys() {
        match Granted::<Thing<Workspace>, Own>::load(app, caller, workspace_id).await {
            Ok(workspace) => return Ok(workspace.into_access()),
            Err(Error::NotFound(_)) => {}
            Err(forbidden @ Error::Forbidden(_)) => refusal = forbidden,
            Err(other) => return Err(other),
        }
    }
    Err(refusal)
}

fn no_such_token() -> Error {
    Error::NotFound("token")
}
