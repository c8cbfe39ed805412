//! Personal tokens, which act as their person, and service tokens, which have one role in one workspace.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use zeroize::Zeroizing;

use crate::service::{
    App,
    access::{Granted, Own, Person},
    audit,
    identity::sign_in::{self, Issue},
};
use crate::{
    model::{
        AccountKind, Actor, AuditAction, AuditEntry, AuditTarget, Caller, Credential,
        CredentialKind, DateTime, Error, List, Result, Role, Standing, Thing, Uuid, Workspace,
        name, now, require,
    },
    store::{self, Tx},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewToken {
    name: String,
    /// For a service's token, where it is required.
    role: Option<Role>,
    /// For a service's token: it may get the real values of secrets among flat values.
    #[serde(default)]
    read_secrets: bool,
    expires_at: Option<DateTime>,
}

#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    credential: Credential,
    /// Shown this once.
    #[schema(value_type = String)]
    token: Zeroizing<String>,
}

async fn issue(tx: Tx, caller: &Caller, account_id: Uuid, input: NewToken) -> Result<IssuedToken> {
    let NewToken {
        name,
        role,
        read_secrets,
        expires_at,
    } = input;
    require!(
        expires_at.is_none_or(|expiry| expiry > now()),
        "`expiresAt` is in the past."
    );
    let token = sign_in::random_credential();
    let id = Issue {
        name: name.clone(),
        expires_at,
        ..Issue::new(account_id, CredentialKind::Token, None)
    }
    .store_as(&tx, &token)
    .await?;
    audit::record_for_account(
        &tx,
        account_id,
        AuditEntry::new(
            Actor::from(&caller.account),
            None,
            AuditAction::TokenCreate,
            AuditTarget::new(id, &name),
        ),
    )
    .await?;
    tx.commit().await?;
    Ok(IssuedToken {
        credential: Credential {
            id,
            account_id,
            name,
            role,
            read_secrets,
            current: false,
            expires_at,
            created_at: now(),
        },
        token,
    })
}

pub async fn create_for_service(
    workspace: Granted<Thing<Workspace>, Own>,
    input: NewToken,
) -> Result<IssuedToken> {
    name::check_label("name", &input.name)?;
    let role = input.role.ok_or_else(|| {
        Error::Invalid("`role` is required: viewer, runner, editor or owner.".into())
    })?;
    let tx = workspace.begin_edit().await?;
    let account =
        store::accounts::insert(&tx, AccountKind::Service, input.name.clone(), None).await?;
    store::members::put(
        &tx,
        workspace.scope.id,
        account.id,
        Standing {
            role,
            read_secrets: input.read_secrets,
        },
    )
    .await?;
    issue(tx, &workspace.caller, account.id, input).await
}

pub async fn create_personal(app: &App, caller: &Person, input: NewToken) -> Result<IssuedToken> {
    name::check_label("name", &input.name)?;
    require!(
        input.role.is_none() && !input.read_secrets,
        "A personal token has its person's roles, so it takes no `role` or `readSecrets`."
    );
    issue(
        app.store.begin_outside_workspace().await?,
        caller,
        caller.account.id,
        input,
    )
    .await
}

pub async fn list_for_services(
    workspace: Granted<Thing<Workspace>, Own>,
) -> Result<List<Credential>> {
    Ok(List {
        items: store::members::service_tokens(workspace.app.store.read(), workspace.scope.id)
            .await?,
    })
}

pub async fn list_personal(app: &App, caller: &Caller) -> Result<List<Credential>> {
    sign_in::own_credentials(app, caller, CredentialKind::Token).await
}

/// A personal token is revoked by its person or the administrator; a service's by an owner of its workspace.
pub async fn revoke(app: &App, caller: &Caller, id: Uuid) -> Result<()> {
    let (db, missing) = (app.store.read(), || Error::NotFound("token"));
    let token = store::accounts::credential(db, id, CredentialKind::Token)
        .await?
        .ok_or_else(missing)?;
    let (holder, _) = store::accounts::find(db, token.account_id)
        .await?
        .ok_or_else(missing)?;
    let is_service = holder.kind == AccountKind::Service;
    if is_service {
        let workspace = store::members::roles(db, holder.id)
            .await?
            .into_keys()
            .next()
            .ok_or_else(missing)?;
        let granted = Granted::<Thing<Workspace>, Own>::load(app, caller, workspace).await;
        granted.map_err(|error| {
            if matches!(error, Error::NotFound(_)) {
                missing()
            } else {
                error
            }
        })?;
    } else if holder.id != caller.account.id && !caller.account.admin {
        return Err(missing());
    }
    let tx = app.store.begin_outside_workspace().await?;
    audit::record_for_account(
        &tx,
        holder.id,
        AuditEntry::new(
            Actor::from(&caller.account),
            None,
            AuditAction::TokenRevoke,
            AuditTarget::new(id, &token.name),
        ),
    )
    .await?;
    store::accounts::remove_credential(&tx, id, CredentialKind::Token).await?;
    if is_service {
        store::accounts::delete(&tx, holder.id).await?;
    }
    tx.commit().await
}
