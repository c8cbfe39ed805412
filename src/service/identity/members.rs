//! The people in a workspace.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::service::{
    access::{Granted, Own, View},
    identity::users,
};
use crate::{
    model::{
        AuditAction, AuditTarget, Caller, Error, List, Member, Result, Role, Standing, Thing, Uuid,
        Workspace,
    },
    store::{self, Tx},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Membership {
    role: Role,
}

pub async fn list(workspace: Granted<Thing<Workspace>, View>) -> Result<List<Member>> {
    Ok(List {
        items: store::members::people(workspace.app.store.read(), workspace.scope.id).await?,
    })
}

pub async fn put(
    workspace: Granted<Thing<Workspace>, Own>,
    user_id: Uuid,
    Membership { role }: Membership,
) -> Result<Member> {
    let tx = workspace.begin_edit().await?;
    let user = users::find(&tx, user_id).await?;
    store::members::put(
        &tx,
        workspace.scope.id,
        user_id,
        Standing {
            role,
            read_secrets: false,
        },
    )
    .await?;
    workspace
        .audit(
            &tx,
            AuditAction::MemberSet,
            AuditTarget::new(user_id, format!("{} as {role}", user.name)),
        )
        .await?;
    tx.commit().await?;
    Ok(Member {
        user_id,
        name: user.name,
        email: user.email,
        role,
    })
}

pub async fn remove(workspace: Granted<Thing<Workspace>, Own>, user_id: Uuid) -> Result<()> {
    let tx = workspace.begin_edit().await?;
    let user = users::find(&tx, user_id)
        .await
        .map_err(|_| Error::NotFound("member"))?;
    if !store::members::remove(&tx, workspace.scope.id, user_id).await? {
        return Err(Error::NotFound("member"));
    }
    workspace
        .audit(
            &tx,
            AuditAction::MemberRemove,
            AuditTarget::new(user_id, &user.name),
        )
        .await?;
    tx.commit().await
}

/// Whoever makes a workspace owns it. The administrator needs no membership for that.
pub(in crate::service) async fn add_founder(
    tx: &Tx,
    caller: &Caller,
    workspace: Uuid,
) -> Result<()> {
    if caller.account.admin {
        return Ok(());
    }
    store::members::put(
        tx,
        workspace,
        caller.account.id,
        Standing {
            role: Role::Owner,
            read_secrets: false,
        },
    )
    .await
}
