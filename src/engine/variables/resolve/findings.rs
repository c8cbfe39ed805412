//! What expanding a request has found: the names that it uses, and what is wrong with it.

use std::collections::{BTreeMap, BTreeSet};

use super::written::Written;
use crate::model::{Code, Notice, Unresolved, template};

/// More faults or warnings of one kind than this tell a reader nothing new.
pub(super) const MOST_NOTICES: usize = 50;
/// How many more unresolved names an error lists after the first.
const MOST_LISTED: usize = 5;

/// A part of a request. A row has its index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Url,
    PathRow,
    QueryRow(usize),
    Header(usize),
    Body,
    Messages,
    Auth,
    Assertions,
    /// Flat values, which belong to no request.
    Values,
    /// A text that a script asks to have filled in.
    ScriptText,
}

impl Place {
    /// Whether an array is written there as `1,2`. In the others it is data, and stays JSON.
    pub(super) fn joins_arrays(self) -> bool {
        !matches!(self, Self::Messages | Self::Assertions | Self::Values)
    }

    fn label(self) -> &'static str {
        match self {
            Self::Url => "url",
            Self::PathRow => "path",
            Self::QueryRow(_) => "query",
            Self::Header(_) => "headers",
            Self::Body => "body",
            Self::Messages => "messages",
            Self::Auth => "auth",
            Self::Assertions => "assertions",
            Self::Values => "values",
            Self::ScriptText => "script",
        }
    }
}

#[derive(Default)]
pub struct Findings {
    /// For each node of the resolver: whether it is used.
    pub(super) used_nodes: Vec<bool>,
    pub unresolved: BTreeMap<String, Unresolved>,
    /// The references of the external secrets that are used and not yet fetched.
    pub pending: BTreeSet<String>,
    /// The reasons not to send, apart from unresolved names.
    pub errors: Vec<Notice>,
    pub warnings: Vec<Notice>,
    /// One of the errors is that a caller's value tried what it may not.
    pub has_refused_caller: bool,
    pub written: Written,
}

impl Findings {
    pub fn fail(&mut self, notice: Notice) {
        add_once(&mut self.errors, notice);
    }

    pub fn refuse_caller(&mut self, notice: Notice) {
        self.has_refused_caller = true;
        self.fail(notice);
    }

    pub fn warn(&mut self, notice: Notice) {
        add_once(&mut self.warnings, notice);
    }

    pub fn note_unresolved(&mut self, name: &str, place: Place) {
        let unresolved = self
            .unresolved
            .entry(name.to_owned())
            .or_insert_with(|| Unresolved {
                name: name.to_owned(),
                used_in: Vec::new(),
                suggestion: None,
                hint: "Define it, or give an override.".into(),
            });
        if !unresolved.used_in.contains(&place.label()) {
            unresolved.used_in.push(place.label());
        }
    }

    /// The errors, with one for the unresolved names. The one that matters most is first.
    pub fn all_errors(&self) -> Vec<Notice> {
        let mut errors = self.errors.clone();
        errors.extend(self.unresolved_error());
        errors.sort_by_key(|notice| notice.code);
        errors
    }

    /// The one that matters most.
    pub fn first_error(&self) -> Option<Notice> {
        self.all_errors().into_iter().next()
    }

    fn unresolved_error(&self) -> Option<Notice> {
        let Unresolved {
            name,
            used_in,
            hint,
            ..
        } = self.unresolved.values().next()?;
        let places = used_in.join(" and ");
        let typed = template::placeholder(name);
        let mut message = format!("`{typed}` in the {places} is unresolved. {hint}");

        let others = self.unresolved.keys().skip(1).take(MOST_LISTED);
        let listed: Vec<_> = others.map(|name| format!("`{name}`")).collect();
        let unlisted = self.unresolved.len() - 1 - listed.len();
        if unlisted > 0 {
            message += &format!(
                " Also unresolved: {} and {unlisted} more.",
                listed.join(", ")
            );
        } else if !listed.is_empty() {
            message += &format!(" Also unresolved: {}.", listed.join(", "));
        }
        Some(Notice::new(Code::UnresolvedVariable, message).naming(self.unresolved.keys()))
    }
}

fn add_once(notices: &mut Vec<Notice>, notice: Notice) {
    let of_its_kind = notices.iter().filter(|old| old.code == notice.code).count();
    if of_its_kind < MOST_NOTICES && !notices.contains(&notice) {
        notices.push(notice);
    }
}
