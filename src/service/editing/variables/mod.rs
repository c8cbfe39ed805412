//! The variables of a scope.

mod change;

pub use self::change::VariableFields;
use super::{libraries, write::Write};
use crate::{
    engine::Revealed,
    model::{
        AuditAction, AuditTarget, Error, Kind, List, Meta, Result, Scope, Variable,
        VariableOptions, json, require,
    },
    service::{
        App, Expected,
        access::{Access, Edit, Granted, Own, View},
    },
    store::{self, Tx},
};

/// Oldest first.
pub async fn list(granted: Granted<Scope, View>) -> Result<List<Variable>> {
    let mut items = store::variables::in_scope(granted.app.store.read(), granted.scope.id).await?;
    items.retain(|variable| granted.bounds.sees_variable(variable));
    Ok(List { items })
}

pub async fn create(granted: Granted<Scope, Edit>, input: json::Object) -> Result<Variable> {
    let fields: VariableFields = json::fields(input)?;
    fields.check_for_new_variable()?;
    require!(
        granted.scope.kind != Kind::Gateway,
        "A gateway has no variables of its own. Define this in its folder or its project."
    );
    let mut variable = fields.new_variable(granted.scope.id, &granted)?;

    let mut write = Write::begin(&granted).await?;
    store_new(&mut write, &granted, &granted.scope, &mut variable).await?;
    write.commit().await?;
    Ok(variable)
}

pub(super) async fn store_new(
    write: &mut Write,
    access: &Access<Edit>,
    holder: &Meta,
    variable: &mut Variable,
) -> Result<()> {
    let inserted = write.insert_variable(holder, variable).await;
    inserted.map_err(|error| explain_clash(error, variable))?;

    check_loops(&write.tx, &access.app, holder, variable).await?;
    audit_new(&write.tx, access, variable).await
}

pub(super) async fn audit_new(tx: &Tx, access: &Access<Edit>, variable: &Variable) -> Result<()> {
    if variable.is_secret() {
        audit(tx, access, AuditAction::VariableCreate, variable).await?;
    }
    Ok(())
}

pub async fn update(
    granted: Granted<Variable, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<Variable> {
    let fields: VariableFields = json::fields(patch)?;

    let write = Write::begin(&granted).await?;
    let old = read_expected(&write.tx, &granted, &expected).await?;
    commit_update(write, &granted, &old, fields).await
}

/// Checks and stores a change. `old` must have been read in `write`.
pub(super) async fn commit_update(
    mut write: Write,
    access: &Access<Edit>,
    old: &Variable,
    fields: VariableFields,
) -> Result<Variable> {
    let mut variable = fields.apply(old, access)?;
    store_update(&mut write, access, &access.scope, old, &mut variable).await?;
    write.commit().await?;
    Ok(variable)
}

pub(super) async fn store_update(
    write: &mut Write,
    access: &Access<Edit>,
    holder: &Meta,
    old: &Variable,
    new: &mut Variable,
) -> Result<()> {
    let updated = write.update_variable(holder, old, new).await;
    updated.map_err(|error| explain_clash(error, new))?;
    check_loops(&write.tx, &access.app, holder, new).await?;

    if new.is_secret() || old.is_secret() {
        audit(&write.tx, access, AuditAction::VariableUpdate, new).await?;
    }
    if binding_differs(&old.options, &new.options) {
        audit(&write.tx, access, AuditAction::VariableBind, new).await?;
    }
    Ok(())
}

pub async fn reveal(granted: Granted<Variable, Own>) -> Result<Revealed> {
    let variable = &granted.thing;
    require!(
        variable.options.reference.is_none(),
        "An external secret has no value here. Read it in its store."
    );

    let permit = granted.permit_reveal(variable).await?;
    granted.app.engine.keyring().reveal(variable, &permit)
}

/// Reads the variable again, now that nobody else can change it, and refuses a revision that the
/// caller does not expect.
pub(super) async fn read_expected(
    tx: &Tx,
    granted: &Granted<Variable, Edit>,
    expected: &Expected,
) -> Result<Variable> {
    let Some(variable) = store::variables::find(tx, granted.thing.id).await? else {
        return Err(Error::NotFound("variable"));
    };
    expected.check(variable.revision)?;
    Ok(variable)
}

/// Refuses a library's value that closes a loop. The value must be stored in `tx` already.
pub(super) async fn check_loops(
    tx: &Tx,
    app: &App,
    holder: &Meta,
    variable: &Variable,
) -> Result<()> {
    if holder.kind == Kind::Library && app.engine.keyring().has_references(variable) {
        libraries::check_loops(tx, app, holder, Some(&variable.name)).await?;
    }
    Ok(())
}

fn binding_differs(old: &VariableOptions, new: &VariableOptions) -> bool {
    old.hosts != new.hosts || old.anywhere != new.anywhere
}

async fn audit(
    tx: &Tx,
    access: &Access<Edit>,
    action: AuditAction,
    variable: &Variable,
) -> Result<()> {
    let mut target = AuditTarget::new(variable.id, &variable.name);
    if let Some(reference) = &variable.options.reference {
        target = target.with_detail(format!("from {reference}"));
    }
    access.audit(tx, action, target).await
}

pub(super) fn explain_clash(error: Error, variable: &Variable) -> Error {
    let name = &variable.name;
    let message = if variable.options.tags.is_empty() {
        format!("This scope already has `{name}`, ignoring case.")
    } else {
        format!("This scope already has `{name}` with these tags, ignoring case.")
    };
    error.explain_conflict(&message)
}
