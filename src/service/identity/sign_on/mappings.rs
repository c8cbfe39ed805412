//! An owner's mappings from the provider's groups to roles in a workspace.

use serde::Deserialize;
use utoipa::ToSchema;

use super::memberships;
use crate::{
    model::{
        Actor, AuditAction, AuditTarget, Error, GroupMapping, List, Result, Role, Thing, Uuid,
        Workspace, name, new_id, require,
    },
    service::access::{Granted, Own},
    store::{self, Tx},
};

const MOST_MAPPINGS: usize = 200;

type OwnedWorkspace = Granted<Thing<Workspace>, Own>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewGroupMapping {
    /// As the provider spells it, in the same letter case.
    group: String,
    role: Role,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupRole {
    role: Role,
}

pub async fn list(workspace: OwnedWorkspace) -> Result<List<GroupMapping>> {
    let items = store::group_mappings::list(workspace.app.store.read(), workspace.scope.id).await?;
    Ok(List { items })
}

pub async fn create(workspace: OwnedWorkspace, input: NewGroupMapping) -> Result<GroupMapping> {
    name::check_label("group", &input.group)?;
    let mapping = GroupMapping {
        id: new_id(),
        workspace_id: workspace.scope.id,
        group: input.group,
        role: input.role,
    };

    let tx = workspace.begin_edit().await?;
    let earlier = store::group_mappings::list(&tx, mapping.workspace_id).await?;
    require!(
        earlier.len() < MOST_MAPPINGS,
        "A workspace can map at most {MOST_MAPPINGS} groups."
    );
    let inserted = store::group_mappings::insert(&tx, &mapping).await;
    inserted.map_err(|error| error.explain_conflict("That `group` has a role here already."))?;

    audit(&tx, &workspace, AuditAction::GroupMappingSet, &mapping).await?;
    tx.commit().await?;
    Ok(mapping)
}

pub async fn change(workspace: OwnedWorkspace, id: Uuid, input: GroupRole) -> Result<GroupMapping> {
    let tx = workspace.begin_edit().await?;
    let mut mapping = find(&tx, &workspace, id).await?;
    mapping.role = input.role;
    store::group_mappings::set_role(&tx, id, mapping.role).await?;

    audit(&tx, &workspace, AuditAction::GroupMappingSet, &mapping).await?;
    update_members(&tx, &workspace).await?;
    tx.commit().await?;
    Ok(mapping)
}

pub async fn delete(workspace: OwnedWorkspace, id: Uuid) -> Result<()> {
    let tx = workspace.begin_edit().await?;
    let mapping = find(&tx, &workspace, id).await?;
    store::group_mappings::delete(&tx, id).await?;

    audit(&tx, &workspace, AuditAction::GroupMappingDelete, &mapping).await?;
    update_members(&tx, &workspace).await?;
    tx.commit().await
}

async fn find(tx: &Tx, workspace: &OwnedWorkspace, id: Uuid) -> Result<GroupMapping> {
    let found = store::group_mappings::find(tx, workspace.scope.id, id).await?;
    found.ok_or(Error::NotFound("group mapping"))
}

async fn audit(
    tx: &Tx,
    workspace: &OwnedWorkspace,
    action: AuditAction,
    mapping: &GroupMapping,
) -> Result<()> {
    let words = format!("{} as {}", mapping.group, mapping.role);
    let target = AuditTarget::new(mapping.id, words);
    workspace.audit(tx, action, target).await
}

async fn update_members(tx: &Tx, workspace: &OwnedWorkspace) -> Result<()> {
    let actor = Actor::from(&workspace.caller.account);
    memberships::follow_mappings(tx, actor, workspace.scope.id).await
}
