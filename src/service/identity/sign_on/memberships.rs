//! Keeps the memberships that group mappings made in step with people's groups. A hand-made
//! membership is never touched.

use crate::{
    model::{
        Account, Actor, AuditAction, AuditEntry, AuditTarget, Error, GroupMapping, Groups, Result,
        Role, Standing, Uuid,
    },
    service::App,
    store::{self, Db, Tx, members::StoredMember},
};

/// A person who has just signed on gets what their groups give in each workspace, and no more.
pub(super) async fn follow_groups(app: &App, account: &Account, groups: &Groups) -> Result<()> {
    let db = app.store.read();
    let mut workspaces = store::group_mappings::workspaces_for(db, groups).await?;
    workspaces.extend(store::members::mapped_workspaces(db, account.id).await?);

    for workspace in workspaces {
        let user = UserInWorkspace {
            workspace,
            user_id: account.id,
            user_name: &account.name,
        };
        // Most sign-ons change nothing, and so need no lock.
        if user.change_for(db, groups, Role::Owner).await?.is_none() {
            continue;
        }

        let tx = match app.store.begin_for_group_mappings(workspace).await {
            Err(Error::NotFound(_purged)) => continue,
            other => other?,
        };
        if let Some(change) = user.change_for(&tx, groups, Role::Owner).await? {
            user.apply(&tx, Actor::sign_on(), change).await?;
        }
        tx.commit().await?;
    }
    Ok(())
}

/// Takes away at once what a workspace's mappings no longer give. It gives nothing, because the
/// groups that are known are only those of each person's last sign-on.
pub(super) async fn follow_mappings(tx: &Tx, actor: Actor, workspace: Uuid) -> Result<()> {
    for member in store::members::people(tx, workspace).await? {
        if member.group.is_none() {
            continue;
        }
        let user = UserInWorkspace {
            workspace,
            user_id: member.user_id,
            user_name: &member.name,
        };
        let groups = store::sign_on::groups(tx, member.user_id).await?;
        let groups = groups.unwrap_or_else(|| member.group.iter().cloned().collect());

        if let Some(change) = user.change_for(tx, &groups, member.role).await? {
            user.apply(tx, actor.clone(), change).await?;
        }
    }
    Ok(())
}

/// Keeps a member from shedding limits, or a role that an owner lowered, by leaving and signing on
/// again.
pub async fn check_may_leave(tx: &Tx, workspace: Uuid, user: Uuid) -> Result<()> {
    let groups = store::sign_on::groups(tx, user).await?.unwrap_or_default();
    let Some(mapping) = strongest_mapping(tx, workspace, &groups).await? else {
        return Ok(());
    };
    let Some(member) = store::members::find(tx, workspace, user).await? else {
        return Ok(());
    };

    if member.standing.limits.is_some() || member.standing.role < mapping.role {
        let refusal = "One of your groups would bring you back with more rights than you have, \
                       so only an owner can remove you.";
        return Err(Error::Forbidden(refusal.into()));
    }
    Ok(())
}

async fn strongest_mapping(
    db: &impl Db,
    workspace: Uuid,
    groups: &Groups,
) -> Result<Option<GroupMapping>> {
    let mut mappings = store::group_mappings::list(db, workspace).await?;
    mappings.retain(|mapping| groups.contains(&mapping.group));
    Ok(mappings.into_iter().max_by_key(|mapping| mapping.role))
}

/// They need not be a member of it.
struct UserInWorkspace<'a> {
    workspace: Uuid,
    user_id: Uuid,
    user_name: &'a str,
}

enum Change {
    Set { standing: Standing, group: String },
    Remove,
}

impl UserInWorkspace<'_> {
    /// What these groups call for, up to the role `highest`.
    async fn change_for(
        &self,
        db: &impl Db,
        groups: &Groups,
        highest: Role,
    ) -> Result<Option<Change>> {
        let current = store::members::find(db, self.workspace, self.user_id).await?;
        let mapping = strongest_mapping(db, self.workspace, groups).await?;
        Ok(decide(current, mapping, highest))
    }

    async fn apply(&self, tx: &Tx, actor: Actor, change: Change) -> Result<()> {
        let name = self.user_name;
        let entry = |action, words: String| {
            let target = AuditTarget::new(self.user_id, words);
            AuditEntry::new(actor, Some(self.workspace), action, target)
        };

        let entry = match change {
            Change::Set { standing, group } => {
                let words = format!("{name} as {}, by the group {group}", standing.role);
                let member = StoredMember {
                    standing,
                    group: Some(group),
                };
                store::members::put(tx, self.workspace, self.user_id, member).await?;
                entry(AuditAction::MemberSet, words)
            }
            Change::Remove => {
                store::members::remove(tx, self.workspace, self.user_id).await?;
                entry(AuditAction::MemberRemove, name.into())
            }
        };
        store::audit::insert(tx, vec![entry]).await
    }
}

fn decide(
    current: Option<StoredMember>,
    mapping: Option<GroupMapping>,
    highest: Role,
) -> Option<Change> {
    let is_hand_made = current
        .as_ref()
        .is_some_and(|member| member.group.is_none());
    if is_hand_made {
        return None;
    }
    let Some(mapping) = mapping else {
        return current.map(|_| Change::Remove);
    };

    let mut standing = Standing::from(mapping.role.min(highest));
    standing.limits = current
        .as_ref()
        .and_then(|member| member.standing.limits.clone());
    // Only an owner lifts limits, and no higher role can have them.
    if standing.limits.is_some() {
        standing.role = standing.role.min(Role::Runner);
    }

    let group = mapping.group;
    let is_same =
        |member: StoredMember| member.standing == standing && member.group.as_ref() == Some(&group);
    if current.is_some_and(is_same) {
        return None;
    }
    Some(Change::Set { standing, group })
}
