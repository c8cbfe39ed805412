//! Where some values stand in a text that was expanded, for the rules that depend on that.

use std::{collections::BTreeSet, ops::Range};

use crate::engine::variables::Resolved;

/// Its ranges hold until the text is trimmed, cut or escaped.
#[derive(Default)]
pub struct Trace {
    pub caller_texts: Vec<CallerText>,
    /// Those of the bound secrets, at any depth.
    pub(super) bound_ranges: Vec<Range<usize>>,
    /// The variables that put a control character into a header.
    pub header_breakers: BTreeSet<String>,
}

/// Where a caller's value stands.
pub struct CallerText {
    pub name: String,
    pub range: Range<usize>,
}

/// An expanded text with its trace.
pub struct Traced {
    pub text: Resolved,
    pub trace: Trace,
}

impl Trace {
    pub(super) fn note_caller_text(&mut self, name: &str, range: Range<usize>) {
        let name = name.to_owned();
        self.caller_texts.push(CallerText { name, range });
    }
}

impl Traced {
    /// For a text that is about to be parsed. Whether that succeeds would tell of a bound secret's
    /// characters, if an editor could choose those around it.
    pub fn has_more_than_a_bound_secret(&self) -> bool {
        let text = self.text.expose();
        self.trace.bound_ranges.iter().any(|range| {
            let before = text[..range.start].trim();
            let after = text[range.end..].trim();
            !before.is_empty() || !after.is_empty()
        })
    }
}
