//! A collection's environments. Each gets a copy of the variables of those that it extends.

use std::collections::{HashMap, HashSet};

use super::{context::Context, schema, variables};
use crate::{
    formats::draft::{DraftVariable, Node, quotable},
    model::{Environment, Result},
};

/// An environment as its own file has it.
struct Own {
    fields: Environment,
    variables: Vec<DraftVariable>,
    parents: Vec<String>,
}

pub fn read(given: Vec<schema::Environment>, context: &mut Context) -> Result<Vec<Node>> {
    let all: Vec<_> = given
        .into_iter()
        .map(|environment| read_own(environment, context))
        .collect();
    let by_name: HashMap<_, _> = all
        .iter()
        .map(|own| (own.fields.name.as_str(), own))
        .collect();

    let mut nodes = Vec::new();
    for own in &all {
        context.enter(&quotable(&own.fields.name));
        let mut variables = inherited(own, &by_name, context)?;
        variables.extend(own.variables.iter().cloned());

        nodes.push(Node {
            variables,
            ..Node::new(own.fields.clone())
        });
    }
    Ok(nodes)
}

fn read_own(given: schema::Environment, context: &mut Context) -> Own {
    if given.external_secrets.is_some() {
        context.enter(&quotable(&given.name));
        context.warn("its external secrets are left out.");
    }

    Own {
        fields: Environment {
            name: given.name,
            description: given.description.into_text(),
            ..Environment::default()
        },
        variables: variables::read(given.variables),
        parents: given.extends.as_slice().to_vec(),
    }
}

/// The variables that it has only from its ancestors. A nearer one wins, and so does a later parent.
fn inherited(
    own: &Own,
    by_name: &HashMap<&str, &Own>,
    context: &mut Context,
) -> Result<Vec<DraftVariable>> {
    let mut defined: HashSet<_> = enabled(own).map(|variable| &variable.name).collect();
    let mut visited = HashSet::from([&own.fields.name]);
    let mut pending: Vec<_> = own.parents.iter().collect();
    let mut variables = Vec::new();

    while let Some(name) = pending.pop() {
        context.reading.spend(size_of::<Own>())?;
        if !visited.insert(name) {
            continue;
        }
        let Some(ancestor) = by_name.get(name.as_str()) else {
            context.warn(format!(
                "it extends `{}`, which is missing.",
                quotable(name)
            ));
            continue;
        };

        for variable in &ancestor.variables {
            context.reading.spend(variables::size(variable))?;
        }
        let new = enabled(ancestor).filter(|variable| defined.insert(&variable.name));
        variables.extend(new.cloned());
        pending.extend(&ancestor.parents);
    }
    Ok(variables)
}

fn enabled(own: &Own) -> impl Iterator<Item = &DraftVariable> {
    own.variables
        .iter()
        .filter(|variable| variable.options.enabled)
}
