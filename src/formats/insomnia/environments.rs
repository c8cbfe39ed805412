//! Turns the JSON of Insomnia's environments into variables.

use std::collections::HashSet;

use serde_json::Value;

use super::nunjucks::Translator;
use crate::{
    formats::{
        draft::{DraftVariable, Node},
        lenient::entries,
        reading::Reading,
    },
    model::{Environment, Result},
};

/// About what a variable takes in memory beside its name and value.
const VARIABLE_OVERHEAD: usize = 200;

/// Makes a variable of each leaf, named by its path, such as `user.roles.0`.
pub fn variables(data: &Value, translator: &mut Translator) -> Result<Vec<DraftVariable>> {
    let mut variables = Vec::new();
    for (name, value) in entries(data) {
        flatten(name, value, &mut variables, translator)?;
    }
    Ok(variables)
}

/// The parsers cap a document's depth, and so this recursion's.
fn flatten(
    path: &str,
    value: &Value,
    variables: &mut Vec<DraftVariable>,
    translator: &mut Translator,
) -> Result<()> {
    match value {
        Value::Object(members) => {
            spend_on_paths(path, members.len(), &mut translator.reading)?;
            for (key, member) in members {
                flatten(&format!("{path}.{key}"), member, variables, translator)?;
            }
        }
        Value::Array(items) => {
            spend_on_paths(path, items.len(), &mut translator.reading)?;
            for (index, item) in items.iter().enumerate() {
                flatten(&format!("{path}.{index}"), item, variables, translator)?;
            }
        }
        _ => variables.push(leaf(path, value, translator)),
    }
    Ok(())
}

/// Each child's name repeats its parent's path.
fn spend_on_paths(path: &str, children: usize, reading: &mut Reading) -> Result<()> {
    reading.spend(path.len().saturating_mul(children))
}

fn leaf(path: &str, value: &Value, translator: &mut Translator) -> DraftVariable {
    let Some(key) = path.strip_prefix("__insomnia_vault.") else {
        return DraftVariable::plain(path, translator.template(value));
    };
    translator
        .reading
        .warn("the values in Insomnia's vault are encrypted, so these secrets are empty.");
    let mut variable = DraftVariable::plain(format!("vault.{key}"), "");
    variable.secret = true;
    variable
}

/// Finishes a file of environments alone. With no project to hold the base values, they become an
/// environment, and each other environment gets a copy of those that it lacks.
pub fn stand_alone(mut base: Node, reading: &mut Reading) -> Result<()> {
    let size: usize = base
        .variables
        .iter()
        .map(|variable| VARIABLE_OVERHEAD + variable.name.len() + variable.value.len())
        .sum();
    reading.spend(size.saturating_mul(reading.draft.environments.len()))?;

    for environment in &mut reading.draft.environments {
        add_missing(environment, &base.variables);
    }

    let fields = Environment {
        name: base.fields.name().into(),
        ..Environment::default()
    };
    base.fields = fields.into();
    reading.draft.environments.insert(0, base);
    Ok(())
}

fn add_missing(environment: &mut Node, base: &[DraftVariable]) {
    let own: HashSet<_> = environment
        .variables
        .iter()
        .map(|variable| variable.name.clone())
        .collect();
    let missing = base.iter().filter(|variable| !own.contains(&variable.name));
    environment.variables.extend(missing.cloned());
}
