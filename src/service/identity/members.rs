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

impl Membership {
    /// What is stored in place of the `earlier` membership, if this passes the checks.
    async fn applied_to(
        self,
        earlier: Option<StoredMember>,
        tx: &Tx,
        workspace: Uuid,
    ) -> Result<StoredMember> {
        let mut earlier_limits = None;
        let mut group = None;
        if let Some(earlier) = earlier {
            earlier_limits = earlier.standing.own_limits();
            let sets_only_limits = earlier.standing.role == self.role && self.limits.is_some();
            if sets_only_limits {
                group = earlier.group;
            }
        }

        let wanted = self.limits.unwrap_or_else(|| earlier_limits.clone());
        let standing = Standing {
            limits: limits::checked(tx, workspace, wanted, earlier_limits.as_ref()).await?,
            ..self.role.into()
        };
        standing.check()?;
        Ok(StoredMember { standing, group })
    }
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
    let workspace_id = workspace.scope.id;

    let tx = workspace.begin_edit().await?;
    let Some(user) = users::find(&tx, user_id).await? else {
        return Err(Error::NotFound("user"));
    };
    let earlier = store::members::find(&tx, workspace_id, user_id).await?;
    let changed = membership.applied_to(earlier, &tx, workspace_id).await?;

    let member = Member {
        user_id,
        name: user.account.name,
        email: user.account.email,
        role: changed.standing.role,
        limits: changed.standing.own_limits(),
        group: changed.group.clone(),
        disabled: user.disabled,
    };
    store::members::put(&tx, workspace_id, user_id, changed).await?;

    let target = audit_target(&member);
    workspace.audit(&tx, AuditAction::MemberSet, target).await?;
    tx.commit().await?;
    Ok(member)
}

fn audit_target(member: &Member) -> AuditTarget {
    let mut words = format!("{} as {}", member.name, member.role);
    if member.limits.is_some() {
        words += ", with limits";
    }
    AuditTarget::new(member.user_id, words)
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

    let target = AuditTarget::new(user_id, user.account.name);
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
