//! Brings a scope or a variable back from the bin. A refusal changes nothing.

use super::{audit, read_again};
use crate::{
    model::{
        BinEntry, Error, Kind, Result, Role, Scope, ThingKind, Variable, VariableOptions, Verb,
        json,
    },
    service::{
        access::{Access, Edit, Granted, Guarded, Own},
        editing::{libraries, links, positions, variables, write::Write},
    },
    store::{self, Tx, scopes::Part},
};

pub enum Restored {
    Scope(Scope),
    Variable(Variable),
}

pub async fn restore(granted: Granted<BinEntry, Edit>) -> Result<Restored> {
    if granted.thing.kind == ThingKind::Workspace {
        granted.upgrade::<Own>("Restoring a workspace")?;
        let policy = granted.app.policy;
        policy.check_workspace_creation(&granted.caller.account)?;
    }

    let mut write = Write::begin_in_bin(&granted).await?;
    let entry = read_again(&write.tx, &granted.thing).await?;
    check_holders(&write.tx, &entry).await?;
    // Its time in the bin may have run out a moment ago.
    if !store::bin::take_out(&write.tx, entry.id).await? {
        return Err(Error::NotFound(BinEntry::NOUN));
    }

    let found = store::scopes::find(&write.tx, entry.scope_id).await?;
    let scope = found.ok_or(Error::NotFound(BinEntry::NOUN))?;
    let restored = if entry.kind == ThingKind::Variable {
        Restored::Variable(restore_variable(&write, &granted, &entry, &scope).await?)
    } else {
        Restored::Scope(restore_scope(&mut write, &granted, &entry, scope).await?)
    };
    write.commit().await?;
    Ok(restored)
}

async fn check_holders(tx: &Tx, entry: &BinEntry) -> Result<()> {
    let Some(holder) = store::bin::deleted_holder(tx, entry).await? else {
        return Ok(());
    };
    let noun = json::word(&holder.kind);
    let name = holder.name;
    Err(Error::Conflict(format!(
        "This belongs under the {noun} {name}, which is in the bin. Restore that first."
    )))
}

async fn restore_variable(
    write: &Write,
    access: &Access<Edit>,
    entry: &BinEntry,
    holder: &Scope,
) -> Result<Variable> {
    let found = store::variables::find(&write.tx, entry.id).await?;
    let variable = found.ok_or(Error::NotFound(BinEntry::NOUN))?;
    if variable.is_secret() {
        permit_secret(access, entry, &variable.options)?;
        audit(&write.tx, access, Verb::Restore, entry).await?;
    }

    let claimed = write.bring_back_variable(&holder.meta, &variable).await;
    claimed.map_err(|error| {
        let name = &variable.name;
        let scope = holder.fields.name();
        error.explain_conflict(&format!(
            "{scope} has another `{name}` now. Rename or delete that one first."
        ))
    })?;
    variables::check_loops(&write.tx, &access.app, &holder.meta, &variable).await?;
    Ok(variable)
}

async fn restore_scope(
    write: &mut Write,
    access: &Access<Edit>,
    entry: &BinEntry,
    mut scope: Scope,
) -> Result<Scope> {
    if access.role < Role::Owner {
        let whole = Part::Whole(&scope.meta);
        for options in store::variables::options_of_secrets(&write.tx, whole).await? {
            permit_secret(access, entry, &options)?;
        }
    }

    // What is above it may have been moved deeper meanwhile.
    let can_nest = matches!(scope.meta.kind, Kind::Folder | Kind::Library);
    if let Some(parent) = scope.fields.links().parent.filter(|_| can_nest) {
        links::check_nesting(&write.tx, &scope.meta, parent).await?;
    }
    positions::return_to(&write.tx, &mut scope).await?;

    write.bring_back_scope(&scope).await?;
    if scope.meta.kind == Kind::Library {
        libraries::check_loops(&write.tx, &access.app, &scope.meta, None).await?;
        libraries::attach(write, &scope.meta, &entry.unlinked).await?;
    }
    audit(&write.tx, access, Verb::Restore, entry).await?;
    Ok(scope)
}

/// An editor could not make such a secret anew, and so may not bring it back.
fn permit_secret(access: &Access<Edit>, entry: &BinEntry, secret: &VariableOptions) -> Result<()> {
    if secret.reference.is_some() {
        access.upgrade::<Own>("Restoring an external secret")?;
    }
    if entry.by_owner {
        access.upgrade::<Own>("Restoring a secret that an owner deleted")?;
    }
    Ok(())
}
