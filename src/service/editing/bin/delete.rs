//! Puts scopes and variables in the bin.

use super::audit;
use crate::{
    model::{
        AuditTarget, BinEntry, Kind, Result, Role, Thing, ThingKind, Uuid, Variable, Verb, new_id,
        now,
    },
    service::{
        Expected,
        access::{Access, Edit, Granted, Own},
        editing::{libraries, positions, scopes, variables, write::Write},
    },
    store::{self, Tx},
};

/// All that the scope holds goes with it. That may include secrets, so it is always audited.
pub async fn delete_scope<F>(granted: Granted<Thing<F>, Edit>, expected: Expected) -> Result<()> {
    let access = granted.into_access();
    let kind = access.scope.kind;
    if kind == Kind::Workspace {
        access.upgrade::<Own>("Deleting a workspace")?;
    }

    let mut write = Write::begin(&access).await?;
    let scope = scopes::read_expected(&write.tx, &access, &expected).await?;
    let id = scope.meta.id;
    let mut entry = new_entry(&write.tx, &access, kind.into(), id, scope.fields.name()).await?;

    match kind {
        Kind::Workspace => store::members::remove_services(&write.tx, id).await?,
        Kind::Library => entry.unlinked = libraries::detach(&mut write, &scope.meta).await?,
        Kind::Folder | Kind::Request => positions::leave(&write.tx, &scope).await?,
        Kind::Project | Kind::Environment | Kind::Gateway => {}
    }
    write.put_scope_in_bin(&scope, &entry).await?;
    audit(&write.tx, &access, Verb::Delete, &entry).await?;
    write.commit().await?;

    access.app.housekeeper.note_deletion();
    Ok(())
}

pub async fn delete_variable(granted: Granted<Variable, Edit>, expected: Expected) -> Result<()> {
    let mut write = Write::begin(&granted).await?;
    let variable = variables::read_expected(&write.tx, &granted, &expected).await?;
    let kind = ThingKind::Variable;
    let entry = new_entry(&write.tx, &granted, kind, variable.id, &variable.name).await?;

    write
        .put_variable_in_bin(&granted.scope, &variable, &entry)
        .await?;
    if variable.is_secret() {
        audit(&write.tx, &granted, Verb::Delete, &entry).await?;
    }
    write.commit().await?;

    granted.app.housekeeper.note_deletion();
    Ok(())
}

/// For the scope that `access` is about, or for one of its variables.
async fn new_entry(
    tx: &Tx,
    access: &Access<Edit>,
    kind: ThingKind,
    id: Uuid,
    name: &str,
) -> Result<BinEntry> {
    let target = access.placed(tx, AuditTarget::new(id, name)).await?;
    Ok(BinEntry {
        id,
        order_id: new_id(),
        kind,
        scope_id: access.scope.id,
        workspace_id: access.scope.workspace_id,
        project_id: access.scope.project_id,
        name: target.name,
        place: target.place,
        actor: access.caller.account.name.clone(),
        by_owner: access.role == Role::Owner,
        deleted_at: now(),
        unlinked: Vec::new(),
    })
}
