//! The variables of a scope.

mod change;

pub use self::change::VariableFields;
use super::libraries;
use crate::{
    engine::Revealed,
    model::{
        AuditAction, AuditTarget, Error, Kind, List, Result, Scope, Variable, VariableOptions,
        json, now, require,
    },
    service::{
        Expected,
        access::{Access, Edit, Granted, Own, View},
    },
    store::{self, Tx},
};

/// Oldest first.
pub async fn list(granted: Granted<Scope, View>) -> Result<List<Variable>> {
    let items = store::variables::in_scope(granted.app.store.read(), granted.scope.id).await?;
    Ok(List { items })
}

pub async fn create(granted: Granted<Scope, Edit>, input: json::Object) -> Result<Variable> {
    let fields: VariableFields = json::fields(input)?;
    fields.check_for_new_variable()?;
    let blank = Variable::new(granted.scope.id, String::new(), VariableOptions::default());
    let variable = fields.apply(&blank, &granted)?;

    let tx = granted.begin_edit().await?;
    let inserted = store::variables::insert(&tx, std::slice::from_ref(&variable)).await;
    inserted.map_err(|error| explain_clash(error, &variable))?;
    check_loops(&tx, &granted, &variable).await?;

    if variable.is_secret() {
        audit(&tx, &granted, AuditAction::VariableCreate, &variable).await?;
    }
    tx.commit().await?;
    Ok(variable)
}

pub async fn update(
    granted: Granted<Variable, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<Variable> {
    let fields: VariableFields = json::fields(patch)?;

    let tx = granted.begin_edit().await?;
    let old = read_expected(&tx, &granted, &expected).await?;
    let mut variable = fields.apply(&old, &granted)?;
    variable.revision += 1;
    variable.updated_at = now();

    let updated = store::variables::update(&tx, &variable).await;
    updated.map_err(|error| explain_clash(error, &variable))?;
    check_loops(&tx, &granted, &variable).await?;

    // The plain text of a value that becomes secret must stay neither in releases nor on disk.
    let became_secret = variable.is_secret() && !old.is_secret();
    if became_secret {
        store::releases::forget_text(&tx, variable.id).await?;
    }

    if variable.is_secret() || old.is_secret() {
        audit(&tx, &granted, AuditAction::VariableUpdate, &variable).await?;
    }
    if binding_differs(&old.options, &variable.options) {
        audit(&tx, &granted, AuditAction::VariableBind, &variable).await?;
    }
    tx.commit().await?;

    if became_secret {
        granted.app.store.wipe_old_values().await?;
    }
    Ok(variable)
}

pub async fn delete(granted: Granted<Variable, Edit>, expected: Expected) -> Result<()> {
    let tx = granted.begin_edit().await?;
    let variable = read_expected(&tx, &granted, &expected).await?;
    store::variables::delete(&tx, variable.id).await?;

    if variable.is_secret() {
        audit(&tx, &granted, AuditAction::VariableDelete, &variable).await?;
    }
    tx.commit().await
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
async fn read_expected(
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
async fn check_loops(tx: &Tx, access: &Access<Edit>, variable: &Variable) -> Result<()> {
    if access.scope.kind == Kind::Library && access.app.engine.keyring().has_references(variable) {
        libraries::check_loops(tx, access, Some(&variable.name)).await?;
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
    let target = AuditTarget::new(variable.id, &variable.name);
    access.audit(tx, action, target).await
}

fn explain_clash(error: Error, variable: &Variable) -> Error {
    let name = &variable.name;
    let message = if variable.options.tags.is_empty() {
        format!("This scope already has `{name}`, ignoring case.")
    } else {
        format!("This scope already has `{name}` with these tags, ignoring case.")
    };
    error.explain_conflict(&message)
}
