//! Notes how values were written, for the warnings about what a server gets.

use std::collections::BTreeSet;

use super::escape::Escape;
use crate::model::json;

/// Each set holds names. What a bound secret holds changes none of them.
#[derive(Default)]
pub struct Written {
    /// Variables that hold a quote, a backslash or a line break, and were escaped in a JSON string.
    pub escaped_in_json: BTreeSet<String>,
    /// The same, but pasted into the string as they are.
    pub pasted_in_json: BTreeSet<String>,
    /// Variables that put a `#` into the query.
    pub hash_in_query: BTreeSet<String>,
    /// The generators that gave a value, without their `$`.
    pub generators: BTreeSet<String>,
    /// Variables that hold a generated value.
    pub generated_once: BTreeSet<String>,
    /// Those of them that were written more than once.
    pub generated_again: BTreeSet<String>,
}

/// A stretch of a variable's value, and how it is being written.
pub(super) struct Stretch<'a> {
    pub variable: &'a str,
    pub text: &'a str,
    pub escape: Escape,
    pub is_pasted: bool,
    pub is_in_query: bool,
}

impl Written {
    pub(super) fn note(&mut self, stretch: Stretch) {
        let variable = stretch.variable;
        if stretch.escape == Escape::JsonString && json::needs_escaping(stretch.text) {
            self.escaped_in_json.insert(variable.to_owned());
        } else if stretch.is_pasted && json::needs_escaping(stretch.text) {
            self.pasted_in_json.insert(variable.to_owned());
        }
        if stretch.is_in_query && stretch.text.contains('#') {
            self.hash_in_query.insert(variable.to_owned());
        }
    }

    pub(super) fn note_generated_in(&mut self, variable: &str) {
        if !self.generated_once.insert(variable.to_owned()) {
            self.generated_again.insert(variable.to_owned());
        }
    }
}
