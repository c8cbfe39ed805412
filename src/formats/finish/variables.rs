//! Mends or drops the variables of one scope that the server would refuse.

use std::collections::{HashMap, HashSet};

use super::walk::Visit;
use crate::{
    formats::draft::{DraftVariable, quotable},
    model::{Code, MASK, Reference, Result, name},
};

pub(super) fn repair(variables: &mut Vec<DraftVariable>, visit: &mut Visit) {
    let winners = winning_definitions(variables);

    for (index, mut variable) in std::mem::take(variables).into_iter().enumerate() {
        if variable.name.trim().is_empty() {
            if !variable.value.is_empty() {
                visit.not_imported("a variable with no name is left out.");
            }
            continue;
        }

        if !winners.contains(&index) {
            let what = "is defined more than once. Only its last enabled definition is kept.";
            warn(&variable, what, visit);
            continue;
        }

        // A secret with a broken binding goes altogether: without one it could be sent anywhere.
        if let Err(error) = check(&mut variable) {
            warn(&variable, &format!("is left out. {error}"), visit);
            continue;
        }

        tidy(&mut variable);
        if variable.secret && *variable.value == MASK {
            warn(&variable, "holds only a mask, so it is empty.", visit);
            variable.value.clear();
        }
        variables.push(variable);
    }
}

/// The index of the definition that counts for each name.
///
/// That is the last enabled one, as in Postman and in a shell, or the last if none is enabled.
fn winning_definitions(variables: &[DraftVariable]) -> HashSet<usize> {
    let mut winners: HashMap<&str, usize> = HashMap::new();
    for (index, variable) in variables.iter().enumerate() {
        let winner = winners.entry(&variable.name).or_insert(index);
        let winner_is_enabled = variables[*winner].options.enabled;
        if variable.options.enabled || !winner_is_enabled {
            *winner = index;
        }
    }
    winners.into_values().collect()
}

fn check(variable: &mut DraftVariable) -> Result<()> {
    name::check_value("value", variable.value.len())?;
    name::check_value("description", variable.options.description.len())?;
    variable.options.check_hosts()?;
    if let Some(reference) = &variable.options.reference {
        Reference::parse(reference)?;
    }
    Ok(())
}

/// Makes the options agree with each other, as they do for a variable that is made by hand.
fn tidy(variable: &mut DraftVariable) {
    let options = &mut variable.options;

    if options.reference.is_some() {
        variable.value.clear();
        variable.secret = true;
    }
    if !options.hosts.is_empty() {
        variable.secret = true;
    }

    // Only the values of a library have tags, and a file holds no library.
    options.tags.clear();

    if let Some(alias) = &options.alias
        && name::check_label("alias", alias).is_err()
    {
        options.alias = None;
    }
}

fn warn(variable: &DraftVariable, what: &str, visit: &mut Visit) {
    let name = quotable(&variable.name);
    visit.warn_of(&name, Code::NotImported, format!("`{name}` {what}"));
}
