//! Renames the variables whose names are outside the rule or differ only by case, wherever they are used.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::LazyLock,
};

use regex::Regex;
use sha2::{Digest, Sha256};

use super::walk;
use crate::{
    formats::{
        draft::{Draft, Node, place},
        placeholders,
        read::Purpose,
    },
    model::{
        Capture, Code, Fields, limits,
        name::{self, FreeNames},
    },
};

/// Names as the file has them, each with the first place where it stands.
type Places = BTreeMap<String, String>;

/// Also reserves in `taken` every name that the file then defines or uses.
pub(super) fn conform(draft: &mut Draft, purpose: Purpose, taken: &mut FreeNames) {
    let (mut defined, mut scopes) = (Places::new(), Vec::new());
    walk(draft, |node, here, _, _| {
        scopes.push(
            node.variables
                .iter()
                .map(|variable| variable.name.clone())
                .collect::<Vec<_>>(),
        );
        let variables = node.variables.iter().map(|variable| variable.name.as_str());
        for name in variables.chain(
            captures(&mut node.fields)
                .iter()
                .map(|capture| capture.name.as_str()),
        ) {
            add(&mut defined, name, here);
        }
    });
    let used = undefined(draft, &defined);
    // Only the database minds case, and a run's other files must find the names that they know.
    let renames = plan(
        &defined,
        &used,
        if purpose == Purpose::Store {
            &scopes
        } else {
            &[]
        },
    );

    for (old, here) in defined.iter().chain(&used) {
        let new = renames.get(old).unwrap_or(old);
        taken.reserve(new);
        if new != old {
            let why = if name::is_variable(old) {
                "differs from another only by case"
            } else {
                "is not a valid name"
            };
            let old = place("", old);
            let message =
                format!("`{old}` {why}, so it is now `{new}`. Scripts find it by either.");
            draft.warn_of(&[&old, new], Code::Renamed, here, message);
        }
    }
    if !renames.is_empty() {
        walk(draft, |node, _, _, _| apply(node, &renames));
    }
}

fn add(places: &mut Places, name: &str, here: &str) {
    if !places.contains_key(name) {
        places.insert(name.into(), here.into());
    }
}

fn captures(fields: &mut Fields) -> &mut [Capture] {
    if let Fields::Request(request) = fields {
        &mut request.captures
    } else {
        &mut []
    }
}

/// The names in placeholders that the file does not define. An environment, a data file or a script will.
fn undefined(draft: &mut Draft, defined: &Places) -> Places {
    // Not `{{#each}}`, `{{$guid}}`, `{{a | upper}}` or `{{"a":1}}`.
    static WORDY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\w[\w ./\\:@#$&+()\[\]-]*$").expect("a valid pattern"));
    static NESTED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\{\{[\w.-]*\{\{[^{}]+\}\}[\w.-]*\}\}").expect("a valid pattern")
    });
    // In the other formats, braces around anything but a valid name are text.
    let any_name = !["hushpost", "curl", "har", "dotenv"].contains(&draft.format);
    let mut used = Places::new();
    walk(draft, |node, here, _, draft| {
        let values = node
            .variables
            .iter()
            .filter(|variable| !variable.options.literal);
        let values = values.map(|variable| (variable.value.as_str(), variable.secret));
        let mut nested = false;
        for (text, secret) in placeholders::texts_mut(&mut node.fields)
            .into_iter()
            .map(|it| (it.as_str(), false))
            .chain(values)
        {
            nested |= any_name && text.contains("{{") && NESTED.is_match(text);
            for name in placeholders::names(text)
                .filter(|name| !defined.contains_key(*name))
                .map(str::trim)
            {
                // A guess inside a secret could spoil it, and the warning would quote it.
                let foreign = || {
                    any_name && !secret && name.len() <= limits::NAME_CHARS && WORDY.is_match(name)
                };
                if !defined.contains_key(name) && (name::is_variable(name) || foreign()) {
                    add(&mut used, name, here);
                }
            }
        }
        if nested {
            draft.warn(
                Code::NotImported,
                here,
                "a name built from another placeholder is not resolved here.",
            );
        }
    });
    used
}

/// The new name for each old one that changes. No choice depends on the file's order, so that the environments of one
/// collection come to the same names.
fn plan(defined: &Places, used: &Places, scopes: &[Vec<String>]) -> HashMap<String, String> {
    let all = || defined.keys().chain(used.keys());
    let mut new: HashMap<&str, String> = all()
        .map(|old| (old.as_str(), name::conform(old)))
        .collect();
    let mut owned: HashSet<&str> = all()
        .map(String::as_str)
        .filter(|old| name::is_variable(old))
        .collect();
    let mut clashing: Vec<&str> = defined
        .keys()
        .map(String::as_str)
        .filter(|old| new[old] != *old && !owned.insert(&new[old]))
        .collect();
    for scope in scopes {
        let mut names: Vec<&str> = scope.iter().map(String::as_str).collect();
        // A name that is valid as it is keeps its spelling, and then the one in lower case.
        names.sort_by_key(|old| std::cmp::Reverse((new[old] == *old, *old)));
        let mut seen = HashSet::new();
        clashing.extend(
            names
                .into_iter()
                .filter(|old| !seen.insert(new[old].to_ascii_lowercase())),
        );
    }
    clashing.sort_unstable();
    clashing.dedup();

    let mut free = FreeNames::default();
    new.values().for_each(|name| free.reserve(name));
    for old in clashing {
        let stem = &new[old][..new[old].len().min(limits::NAME_CHARS - 16)];
        let name = free.claim(&format!(
            "{stem}_{}",
            hex::encode(&Sha256::digest(old)[..2])
        ));
        new.insert(old, name);
    }
    new.into_iter()
        .filter(|(old, new)| old != new)
        .map(|(old, new)| (old.to_owned(), new))
        .collect()
}

fn apply(node: &mut Node, renames: &HashMap<String, String>) {
    let rename = |old: &str| {
        renames
            .get(old)
            .or_else(|| renames.get(old.trim()))
            .map(String::as_str)
    };
    placeholders::texts_mut(&mut node.fields)
        .into_iter()
        .for_each(|text| placeholders::rewrite(text, rename));
    // For `replaceIn` and `sendRequest`. A name that a script passes as a string is found by its alias.
    placeholders::scripts_mut(&mut node.fields)
        .into_iter()
        .for_each(|text| placeholders::rewrite(text, rename));
    for capture in captures(&mut node.fields) {
        if let Some(new) = renames.get(&capture.name) {
            capture.name.clone_from(new);
        }
    }
    for variable in &mut node.variables {
        if !variable.options.literal {
            placeholders::rewrite(&mut variable.value, rename);
        }
        if let Some(new) = renames.get(&variable.name) {
            let old = std::mem::replace(&mut variable.name, new.clone());
            variable.options.alias = name::check_label("alias", &old).is_ok().then_some(old);
        }
    }
}
