//! The people in a workspace.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{limits, sign_on::memberships, users};
use crate::{
    model::{
        AccountKind, AuditAction, AuditTarget, Caller, Error, Limits, List, Member, Result, Role,
        Standing, Thing, Uuid, Workspace, json,
    },
    service::access::{Granted, Own, View},
    store::{self, Tx, members::StoredMember},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Membership {
    role: Role,
    /// For a viewer or a runner. Absent: as they are. `null`: none.
    #[serde(default, deserialize_with = "json::present")]
    limits: Option<Option<Limits>>,
}

pub async fn list(workspace: Granted<Thing<Workspace>, View>) -> Result<List<Member>> {
    let items = store::members::people(workspace.app.store.read(), workspace.scope.id).await?;
    Ok(List { items })
}

/// Adds a user, or changes their role and limits. The last owner may step down, because the administrator
/// owns every workspace and can name another.
///
/// A membership that a group's mapping made becomes a hand-made one, unless only its limits are set.
pub async fn put(
    workspace: Granted<Thing<Workspace>, Own>,
    user_id: Uuid,
    membership: Membership,
) -> Result<Member> {
    let role = membership.role;

    let tx = workspace.begin_edit().await?;
    let Some(user) = users::find(&tx, user_id).await? else {
        return Err(Error::NotFound("user"));
    };

    let workspace_id = workspace.scope.id;
    let stored = store::members::find(&tx, workspace_id, user_id).await?;
    let earlier = stored
        .as_ref()
        .and_then(|member| member.standing.own_limits());
    let group = stored
        .filter(|member| member.standing.role == role && membership.limits.is_some())
        .and_then(|member| member.group);

    let given = membership.limits.unwrap_or_else(|| earlier.clone());
    let standing = Standing {
        limits: limits::checked(&tx, workspace_id, given, earlier.as_ref()).await?,
        ..role.into()
    };
    standing.check()?;
    let limits = standing.own_limits();
    let member = StoredMember {
        standing,
        group: group.clone(),
    };
    store::members::put(&tx, workspace_id, user_id, member).await?;

    let with_limits = if limits.is_some() {
        ", with limits"
    } else {
        ""
    };
    let target = AuditTarget::new(user_id, format!("{} as {role}{with_limits}", user.name));
    workspace.audit(&tx, AuditAction::MemberSet, target).await?;
    tx.commit().await?;

    Ok(Member {
        user_id,
        name: user.name,
        email: user.email,
        role,
        limits,
        group,
    })
}

/// Anyone may leave. Removing someone else takes an owner.
pub async fn remove(workspace: Granted<Thing<Workspace>, View>, user_id: Uuid) -> Result<()> {
    let account = &workspace.caller.account;
    let is_leaving = account.id == user_id && account.kind == AccountKind::User;
    let tx = if is_leaving {
        workspace.app.store.begin_outside_workspace().await?
    } else {
        workspace.upgrade::<Own>("This")?.begin_edit().await?
    };

    let Some(user) = users::find(&tx, user_id).await? else {
        return Err(Error::NotFound("member"));
    };
    if is_leaving {
        memberships::check_may_leave(&tx, workspace.scope.id, user_id).await?;
    }
    let was_member = store::members::remove(&tx, workspace.scope.id, user_id).await?;
    if !was_member {
        return Err(Error::NotFound("member"));
    }

    let target = AuditTarget::new(user_id, user.name);
    workspace
        .audit(&tx, AuditAction::MemberRemove, target)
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
    let standing = Standing::from(Role::Owner);
    store::members::put(tx, workspace, caller.account.id, standing).await
}
