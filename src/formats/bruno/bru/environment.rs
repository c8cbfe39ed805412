//! The .bru file of an environment, and variables wherever they stand.

use serde::de::IgnoredAny;

use super::{blocks::Blocks, pairs::Pair};
use crate::{
    formats::bruno::schema::{
        Choice, Environment, Flag, OneOrMany, Prose, Variable, VariableValue,
    },
    model::Result,
};

pub fn read(text: &str) -> Result<Environment> {
    let blocks = Blocks::parse(text)?;

    let mut variables: Vec<_> = blocks.pairs("vars").map(variable).collect();
    for pair in blocks.pairs("vars:secret") {
        variables.push(Variable {
            secret: Flag::True,
            ..variable(pair)
        });
    }

    let mut parents: Vec<_> = blocks.texts("extends").map(str::to_owned).collect();
    parents.extend(blocks.pairs("extends").map(|pair| pair.name.clone()));

    let is_external = |name: &str| name.starts_with("vars:externalsecrets:");
    let has_external_secrets = blocks.names().any(is_external);
    Ok(Environment {
        variables,
        extends: OneOrMany::Many(parents),
        external_secrets: has_external_secrets.then_some(IgnoredAny),
        ..Environment::default()
    })
}

pub fn variable(pair: &Pair) -> Variable {
    let data = pair.value.clone();
    let value = match pair.data_type.clone() {
        Some(kind) => VariableValue::Typed { kind, data },
        None => VariableValue::Text(data),
    };

    Variable {
        name: variable_name(pair),
        value: Choice::Only(value),
        disabled: pair.disabled.into(),
        description: Prose::Plain(pair.description.clone()),
        ..Variable::default()
    }
}

/// A `@` before a name once made a variable local, and now means nothing.
pub fn variable_name(pair: &Pair) -> String {
    pair.name.trim_start_matches('@').to_owned()
}
