//! `{{process.env.NAME}}`, which here is an ordinary secret of that name.

use std::{collections::BTreeSet, sync::LazyLock};

use regex::Regex;

use super::{context::Context, files};
use crate::{
    formats::{
        dotenv,
        draft::{DraftVariable, quotable},
        file_tree::FileTree,
        text,
    },
    model::Result,
};

pub const FILE: &str = ".env";

/// The variable that stands for one of the process.
pub fn variable(name: &str, value: &str) -> DraftVariable {
    let mut variable = DraftVariable::plain(format!("process.env.{name}"), value);
    variable.secret = true;
    variable.options.literal = true;
    variable
}

/// The names that a collection's placeholders and scripts spell. Other folders ask for none.
pub fn names_asked_for(files: &FileTree) -> BTreeSet<String> {
    static MENTION: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"(?:\{\{ *process\.env\.|getProcessEnv\(\s*\\?["'`]+)([\w.-]+)"#;
        Regex::new(pattern).expect("a valid pattern")
    });

    let mut names = BTreeSet::new();
    if !super::recognises(files) {
        return names;
    }

    for (_, content) in files.iter() {
        let text = text::decode(content).unwrap_or_default();
        for mention in MENTION.captures_iter(&text) {
            names.insert(mention[1].to_owned());
        }
    }
    names
}

/// The values of the folder's `.env` that the collection asks for.
pub(super) fn read(files: &FileTree, context: &mut Context) -> Result<Vec<DraftVariable>> {
    let content = files.get(FILE).unwrap_or_default();
    let file = files::parse(FILE, content, dotenv::read)?;
    let given = file.environments.iter().flat_map(|node| &node.variables);

    let asked_for = names_asked_for(files);
    let mut missing = asked_for.clone();
    let mut variables = Vec::new();
    for assignment in given.filter(|assignment| asked_for.contains(&assignment.name)) {
        missing.remove(&assignment.name);
        variables.push(variable(&assignment.name, &assignment.value));
    }

    context.enter(FILE);
    for name in missing {
        let name = quotable(&name);
        context.warn_if_stored(format!(
            "it gives no `{name}`, or was not sent. Define the variable `process.env.{name}`."
        ));
    }
    Ok(variables)
}
