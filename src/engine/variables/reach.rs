//! Finds the definitions that some names depend on, without opening all the others.

use std::collections::HashSet;

use super::{Definition, Variables, Viewpoint, definition::Placeholders, levels::Wanted};
use crate::model::template::{self, Target, Token};

/// Each name is a pass over the saved variables. Past this many, taking all of them is quicker.
const MOST_NAMES: usize = 32;

impl Variables {
    /// Every definition of these names, and of all that those could use. It may give more.
    pub(super) fn definitions_reached<'a>(
        &'a self,
        from: &Viewpoint<'a>,
        mut to_visit: Vec<String>,
    ) -> Vec<Definition<'a>> {
        let mut seen = HashSet::new();
        let mut reached = Vec::new();
        while let Some(name) = to_visit.pop() {
            if !seen.insert(name.clone()) {
                continue;
            }
            if seen.len() > MOST_NAMES {
                return self.definitions(from, Wanted::All);
            }

            for definition in self.definitions(from, Wanted::Named(&name)) {
                let Some(used) = used_names(&definition) else {
                    return self.definitions(from, Wanted::All);
                };
                to_visit.extend(used);
                reached.push(definition);
            }
        }
        reached
    }
}

/// `None` if it holds a built name, or an `@[name]`, which may mean that name in any case.
fn used_names(definition: &Definition) -> Option<Vec<String>> {
    let mut names = Vec::new();
    if let Placeholders::None = definition.placeholders {
        return Some(names);
    }

    let text = definition.text().unwrap_or_default();
    if template::built_names(text).next().is_some() {
        return None;
    }
    for token in template::parse(text, definition.dialect()) {
        if let Token::Placeholder { target, .. } = token {
            match target {
                Target::Variable(name) => names.push(name.to_owned()),
                Target::Loose(_) => return None,
                Target::Generated(_) => {}
            }
        }
    }
    Some(names)
}
