//! Reads a `.env` file as an environment. Nothing is taken from the process's own environment.

mod syntax;
#[cfg(test)]
mod tests;

use std::{collections::HashSet, sync::LazyLock};

use regex::{Captures, Regex};

use self::syntax::{Assignment, Quoting};
use crate::{
    formats::{
        draft::{Draft, DraftVariable, Format, Node},
        text::with_unix_line_ends,
    },
    model::{Code, Environment, Result, template::placeholder},
};

/// A backslash escape, or `${NAME}`.
static SPECIAL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\\(?<escaped>[nr"'`\\$])|\$\{(?<name>[\w.-]+)\}"#).expect("a valid pattern")
});

/// Whether the first line that is not a comment assigns a value.
pub fn recognises(text: &str) -> bool {
    text.split(['\r', '\n'])
        .map(str::trim)
        .find(|line| !syntax::is_blank_or_comment(line))
        .is_some_and(syntax::is_assignment)
}

pub fn read(text: &str) -> Result<Draft> {
    let text = with_unix_line_ends(text);
    let mut draft = Draft::new(Format::Dotenv);
    let mut environment = Node::new(Environment {
        name: ".env".into(),
        ..Environment::default()
    });

    let mut earlier_names = HashSet::new();
    for assignment in syntax::assignments(&text)? {
        warn_of_hash(&assignment, &mut draft);
        let variable = variable(&assignment, &earlier_names);
        environment.variables.push(variable);
        earlier_names.insert(assignment.name);
    }
    draft.environments.push(environment);
    Ok(draft)
}

/// Tools disagree on whether a `#` inside a bare value starts a comment.
fn warn_of_hash(assignment: &Assignment, draft: &mut Draft) {
    if assignment.quoting != Quoting::Bare || !assignment.value.contains('#') {
        return;
    }
    let name = assignment.name;
    draft.warn_of(
        &[name],
        Code::NotImported,
        &format!("Line {}", assignment.line),
        format!("the `#` in `{name}` is kept. To start a comment, it needs a space before it."),
    );
}

/// A reference to an earlier variable of the file becomes a placeholder. Any other stays text.
fn variable(assignment: &Assignment, earlier_names: &HashSet<&str>) -> DraftVariable {
    // Double braces are text in a .env file. A value that has them can hold no placeholder.
    let is_literal = assignment.value.contains("{{");
    let has_references =
        !is_literal && matches!(assignment.quoting, Quoting::Bare | Quoting::Double);
    let has_escapes = assignment.quoting == Quoting::Double;

    let typed = match assignment.quoting {
        Quoting::Single(quote) => assignment
            .value
            .replace(&format!("\\{quote}"), &quote.to_string()),
        _ => assignment.value.to_owned(),
    };
    let value = SPECIAL.replace_all(&typed, |found: &Captures| {
        if has_escapes && let Some(escaped) = found.name("escaped") {
            return unescape(escaped.as_str()).to_owned();
        }
        if has_references
            && let Some(name) = found.name("name").map(|name| name.as_str())
            && name != assignment.name
            && earlier_names.contains(name)
        {
            return placeholder(name);
        }
        found[0].to_owned()
    });

    let mut variable = DraftVariable::plain(assignment.name, value);
    variable.options.literal = is_literal;
    variable
}

fn unescape(escaped: &str) -> &str {
    match escaped {
        "n" => "\n",
        "r" => "\r",
        other => other,
    }
}
