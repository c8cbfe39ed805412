//! Puts scopes and variables in the bin.

use super::audit;
use crate::{
    model::{
        AuditTarget, BinEntry, Kind, Meta, Result, Role, Scope, Thing, ThingKind, Uuid, Variable,
        Verb, new_id, now,
    },
    service::{
        Expected,
        access::{Access, Edit, Granted, Own},
        editing::{libraries, positions, scopes, secret_stores, variables, write::Write},
    },
    store,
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
    let target = access
        .placed(&write.tx, AuditTarget::new(id, scope.fields.name()))
        .await?;
    let mut entry = new_entry(&access, &scope.meta, kind.into(), id, target);

    match kind {
        Kind::Workspace => {
            let owner = access.upgrade::<Own>("Deleting a workspace")?;
            secret_stores::end_loans(&write.tx, &owner).await?;
            store::members::remove_services(&write.tx, id).await?;
        }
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
    let target = AuditTarget::new(variable.id, &variable.name);
    let target = granted.placed(&write.tx, target).await?;
    put_variable(&mut write, &granted, &granted.scope, &variable, target).await?;
    write.commit().await?;

    granted.app.housekeeper.note_deletion();
    Ok(())
}

/// For a thing inside the project that `access` is about. Its siblings are the caller's to renumber.
pub(in crate::service::editing) async fn put_scope(
    write: &mut Write,
    access: &Access<Edit>,
    scope: &Scope,
    target: AuditTarget,
) -> Result<()> {
    let meta = &scope.meta;
    let entry = new_entry(access, meta, meta.kind.into(), meta.id, target);

    write.put_scope_in_bin(scope, &entry).await?;
    audit(&write.tx, access, Verb::Delete, &entry).await
}

pub(in crate::service::editing) async fn put_variable(
    write: &mut Write,
    access: &Access<Edit>,
    holder: &Meta,
    variable: &Variable,
    target: AuditTarget,
) -> Result<()> {
    let entry = new_entry(access, holder, ThingKind::Variable, variable.id, target);

    write.put_variable_in_bin(holder, variable, &entry).await?;
    if variable.is_secret() {
        audit(&write.tx, access, Verb::Delete, &entry).await?;
    }
    Ok(())
}

/// For `scope`, or for one of its variables. `target` has its place.
fn new_entry(
    access: &Access<Edit>,
    scope: &Meta,
    kind: ThingKind,
    id: Uuid,
    target: AuditTarget,
) -> BinEntry {
    BinEntry {
        id,
        order_id: new_id(),
        kind,
        scope_id: scope.id,
        workspace_id: scope.workspace_id,
        project_id: scope.project_id,
        name: target.name,
        place: target.place,
        actor: access.caller.account.name.clone(),
        by_owner: access.role == Role::Owner,
        deleted_at: now(),
        unlinked: Vec::new(),
    }
}
