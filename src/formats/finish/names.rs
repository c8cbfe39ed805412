//! Renames the variables whose names are not valid or differ only by case, wherever they are used.

use std::{collections::BTreeMap, sync::LazyLock};

use regex::Regex;

use super::{
    renames::{self, Renames},
    walk::{Visit, walk},
};
use crate::{
    formats::{
        draft::{Draft, Node, Purpose, quotable},
        placeholders, scope_texts,
    },
    model::{
        Capture, Code, Fields, limits,
        name::{self, FreeNames},
    },
};

/// The names of a file, as it spells them.
#[derive(Default)]
pub(super) struct FileNames {
    /// The names of its variables and captures, each with the first place that defines it.
    pub defined: BTreeMap<String, String>,
    /// The other names in its placeholders, each with the first place that uses it. An
    /// environment, a data file or a script is to give these.
    pub undefined: BTreeMap<String, String>,
    /// The names of each scope's variables.
    pub by_scope: Vec<Vec<String>>,
}

/// Also reserves in `taken` every name that the file then defines or uses.
pub(super) fn conform(draft: &mut Draft, purpose: Purpose, taken: &mut FreeNames) {
    let mut names = FileNames::default();
    walk(draft, |node, visit| names.add_definitions(node, visit));
    walk(draft, |node, visit| names.add_uses(node, visit));

    let renames = renames::plan(&names, purpose);

    for (old, place) in names.defined.iter().chain(&names.undefined) {
        match renames.get(old) {
            Some(new) => {
                taken.reserve(new);
                warn_of_rename(draft, place, old, new);
            }
            None => taken.reserve(old),
        }
    }

    if !renames.is_empty() {
        walk(draft, |node, _| apply(node, &renames));
    }
}

impl FileNames {
    fn add_definitions(&mut self, node: &mut Node, visit: &Visit) {
        let mut of_scope = Vec::new();
        for variable in &node.variables {
            note_first_place(&mut self.defined, &variable.name, visit.place);
            of_scope.push(variable.name.clone());
        }
        self.by_scope.push(of_scope);

        for capture in captures_mut(&mut node.fields) {
            note_first_place(&mut self.defined, &capture.name, visit.place);
        }
    }

    fn add_uses(&mut self, node: &mut Node, visit: &mut Visit) {
        let is_name = if visit.draft.format.has_strict_names() {
            name::is_variable
        } else {
            is_name_in_another_tool
        };

        for text in scope_texts::texts_mut(&mut node.fields) {
            self.add_uses_in(text, is_name, visit.place);
        }

        for variable in &node.variables {
            if variable.options.literal {
                continue;
            }
            if variable.secret {
                // A wrong guess would spoil the secret, and the warning would quote a part of it.
                self.add_uses_in(&variable.value, name::is_variable, visit.place);
            } else {
                self.add_uses_in(&variable.value, is_name, visit.place);
            }
        }
    }

    fn add_uses_in(&mut self, text: &str, is_name: fn(&str) -> bool, place: &str) {
        for spelled in placeholders::names(text) {
            let name = spelled.trim();
            let is_defined = self.defined.contains_key(spelled) || self.defined.contains_key(name);
            if !is_defined && is_name(name) {
                note_first_place(&mut self.undefined, name, place);
            }
        }
    }
}

fn note_first_place(places: &mut BTreeMap<String, String>, name: &str, place: &str) {
    if !places.contains_key(name) {
        places.insert(name.to_owned(), place.to_owned());
    }
}

fn captures_mut(fields: &mut Fields) -> &mut [Capture] {
    match fields {
        Fields::Request(request) => &mut request.captures,
        _ => &mut [],
    }
}

/// True of `user id` and `a/b`, but not of `#each`, `$guid`, `a | upper` or `"a":1`.
fn is_name_in_another_tool(text: &str) -> bool {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\w[\w ./\\:@#$&+()\[\]-]*$").expect("a valid pattern"));

    name::is_variable(text) || (text.len() <= limits::NAME_CHARS && WORDS.is_match(text))
}

fn warn_of_rename(draft: &mut Draft, place: &str, old: &str, new: &str) {
    let reason = if name::is_variable(old) {
        "differs from another only by case"
    } else {
        "is not a valid name"
    };

    let old = quotable(old);
    let message = format!("`{old}` {reason}, so it is now `{new}`. Scripts find it by either.");
    draft.warn_of(&[&old, new], Code::Renamed, place, message);
}

fn apply(node: &mut Node, renames: &Renames) {
    let new_name = |old: &str| renames.get(old).or_else(|| renames.get(old.trim()));

    for text in scope_texts::texts_mut(&mut node.fields) {
        placeholders::rewrite(text, new_name);
    }

    // Scripts hand placeholders to `replaceIn` and `sendRequest`. A bare name in a script stays,
    // and is found by the variable's alias.
    for script in scope_texts::scripts_mut(&mut node.fields) {
        placeholders::rewrite(script, new_name);
    }

    for capture in captures_mut(&mut node.fields) {
        if let Some(new) = renames.get(&capture.name) {
            capture.name.clone_from(new);
        }
    }

    for variable in &mut node.variables {
        if !variable.options.literal {
            placeholders::rewrite(&mut variable.value, new_name);
        }
        if let Some(new) = renames.get(&variable.name) {
            let old = std::mem::replace(&mut variable.name, new.clone());
            let can_be_alias = name::check_label("alias", &old).is_ok();
            variable.options.alias = can_be_alias.then_some(old);
        }
    }
}
