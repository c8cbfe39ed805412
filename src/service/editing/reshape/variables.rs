//! Makes a scope's variables what a snapshot says. No secret's value is given or lost that way.

use std::collections::BTreeMap;

use crate::{
    formats::draft::DraftVariable,
    model::{AuditTarget, Meta, Result, StoredValue, Uuid, Variable, require},
    service::{
        access::{Access, Edit},
        editing::{
            bin,
            variables::{self, VariableFields},
            write::Write,
        },
    },
};

/// A scope as it is stored.
pub struct Holder<'a> {
    pub meta: &'a Meta,
    /// The names down to the scope.
    pub path: &'a [String],
    pub variables: Vec<&'a Variable>,
}

pub fn new(access: &Access<Edit>, scope: Uuid, wanted: DraftVariable) -> Result<Variable> {
    let name = wanted.name.clone();
    let variable = VariableFields::from_file(wanted, None).new_variable(scope, access);
    variable.map_err(|error| error.in_place(&name))
}

/// Returns those that are new.
pub async fn replace_all(
    write: &mut Write,
    access: &Access<Edit>,
    holder: Holder<'_>,
    all_wanted: Vec<DraftVariable>,
) -> Result<Vec<Variable>> {
    let mut unmatched: BTreeMap<String, &Variable> = BTreeMap::new();
    for old in holder.variables {
        unmatched.insert(old.name.to_ascii_lowercase(), old);
    }

    let mut created = Vec::new();
    for wanted in all_wanted {
        match unmatched.remove(&wanted.name.to_ascii_lowercase()) {
            Some(old) if is_as_wanted(old, &wanted) => {}
            Some(old) => {
                let mut variable = changed(access, old, wanted)?;
                variables::store_update(write, access, holder.meta, old, &mut variable).await?;
            }
            None => {
                let mut variable = new(access, holder.meta.id, wanted)?;
                variables::store_new(write, access, holder.meta, &mut variable).await?;
                created.push(variable);
            }
        }
    }

    for old in unmatched.into_values() {
        let target = AuditTarget::new(old.id, &old.name).within(holder.path);
        bin::put_variable(write, access, holder.meta, old, target).await?;
    }
    Ok(created)
}

fn is_as_wanted(old: &Variable, wanted: &DraftVariable) -> bool {
    let has_value = match &old.value {
        StoredValue::Plain(text) => !wanted.secret && *text == *wanted.value,
        StoredValue::Secret(_) => wanted.secret && wanted.value.is_empty(),
    };

    let mut options = old.options.clone();
    options.below_owner = wanted.options.below_owner;
    has_value && old.name == wanted.name && options == wanted.options
}

fn changed(access: &Access<Edit>, old: &Variable, wanted: DraftVariable) -> Result<Variable> {
    let name = &old.name;
    require!(
        !old.is_secret() || (wanted.secret && wanted.value.is_empty()),
        "`{name}` is a secret in the project, so give it `secret: true` and no `value`. \
         Its value is set, or made plain, in the web client or through the API."
    );

    let variable = VariableFields::from_file(wanted, Some(old)).apply(old, access);
    variable.map_err(|error| error.in_place(name))
}
