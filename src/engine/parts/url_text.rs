//! Expands the text of a URL, with its path rows, and the rows of a query or a form.

use std::{collections::HashMap, ops::Range};

use super::{address::invalid_url, caller_paths};
use crate::{
    engine::variables::{CallerText, Context, Escape, Expansion, Place, Resolved, Traced},
    model::{Code, Notice, Row, credentials},
};

pub fn expand_url(url: &str, path_rows: &[Row], expansion: &mut Expansion) -> Resolved {
    // A fragment is never sent, so the names in it are not used.
    let typed = url.split('#').next().unwrap_or_default();
    let mut writer = UrlWriter::new(typed, expansion);

    if let Some(password) = credentials::in_url(typed) {
        writer.write_password(password);
    }
    for slot in path_slots(typed, path_rows) {
        if slot.range.start > writer.done {
            writer.write_path_row(&slot);
        }
    }
    writer.finish()
}

/// A `:name` in a path, and the row that fills it.
struct PathSlot<'a> {
    /// With its colon.
    range: Range<usize>,
    row: &'a Row,
    is_whole_segment: bool,
}

fn path_slots<'a>(url: &str, rows: &'a [Row]) -> Vec<PathSlot<'a>> {
    let mut rows_by_name = HashMap::new();
    for row in rows.iter().filter(|row| row.enabled) {
        rows_by_name.entry(row.name_in_path()).or_insert(row);
    }

    let path = url.split('?').next().unwrap_or_default();
    let mut slots = Vec::new();
    for (slash, _) in path.match_indices("/:") {
        let colon = slash + 1;
        let segment = path[colon + 1..].split('/').next().unwrap_or_default();
        // `:id.json` and `:id:cancel` are filled by the row `id`, unless a row has the whole name.
        let stem = segment.split(['.', ':']).next().unwrap_or_default();
        let found = rows_by_name
            .get_key_value(segment)
            .or_else(|| rows_by_name.get_key_value(stem));
        if let Some((name, row)) = found {
            slots.push(PathSlot {
                range: colon..colon + 1 + name.len(),
                row,
                is_whole_segment: name.len() == segment.len(),
            });
        }
    }
    slots
}

struct UrlWriter<'w, 'r, 'a> {
    typed: &'w str,
    /// How much of `typed` has been written.
    done: usize,
    url: Resolved,
    context: Context,
    caller_texts: Vec<CallerText>,
    expansion: &'w mut Expansion<'r, 'a>,
}

impl<'w, 'r, 'a> UrlWriter<'w, 'r, 'a> {
    fn new(typed: &'w str, expansion: &'w mut Expansion<'r, 'a>) -> Self {
        Self {
            typed,
            done: 0,
            url: Resolved::default(),
            context: Context::UrlPath,
            caller_texts: Vec::new(),
            expansion,
        }
    }

    fn write_up_to(&mut self, end: usize) {
        let typed = &self.typed[self.done..end];
        let trace = self
            .expansion
            .write(typed, &mut self.context, &mut self.url);
        self.caller_texts.extend(trace.caller_texts);
        self.done = end;
    }

    /// A value in a password is data, as in a query: a `/` or `@` in it must not move the host.
    fn write_password(&mut self, password: Range<usize>) {
        self.write_up_to(password.start);
        self.done = password.end;
        self.expansion
            .write(&self.typed[password], &mut Context::UrlQuery, &mut self.url);
    }

    fn write_path_row(&mut self, slot: &PathSlot) {
        self.write_up_to(slot.range.start);
        self.done = slot.range.end;

        let place_of_url = self.expansion.place();
        self.expansion.enter(Place::PathRow);
        let Traced { text: value, trace } = self.expansion.row_value(slot.row, Context::Raw);
        self.expansion.enter(place_of_url);

        if slot.is_whole_segment && matches!(value.expose(), "." | "..") {
            let name = slot.row.name_in_path();
            let cause =
                format!("the path row `{name}` is `.` or `..`, which would change the path");
            self.expansion.findings.fail(invalid_url(&cause));
        }

        if slot.row.literal && self.url.expose().ends_with("://") {
            let message = "An input cannot choose a request's host.";
            let refusal = Notice::new(Code::HostNotAllowed, message).naming([&slot.row.name]);
            self.expansion.findings.refuse_caller(refusal);
        }

        let start = self.url.expose().len();
        let escape = if slot.row.encode || slot.row.literal {
            Escape::Component
        } else {
            Escape::None
        };
        self.url.push_escaped(&value, escape);
        // A row that holds a caller's value counts as the caller's as a whole.
        for mut caller in trace.caller_texts {
            caller.range = start..self.url.expose().len();
            self.caller_texts.push(caller);
        }
    }

    fn finish(mut self) -> Resolved {
        self.write_up_to(self.typed.len());
        caller_paths::check(self.url.expose(), &self.caller_texts, self.expansion);
        self.url.trimmed()
    }
}

/// The two places that hold `name=value` pairs.
#[derive(Clone, Copy, PartialEq)]
pub enum Pairs {
    /// It begins with `?`.
    Query,
    Form,
}

impl Pairs {
    pub fn write_row(self, row: &Row, pairs: &mut Resolved, expansion: &mut Expansion) {
        let escape = match self {
            _ if row.encode => Escape::Component,
            Self::Query => Escape::Query,
            Self::Form => Escape::None,
        };
        self.start_pair(pairs);
        pairs.push_escaped(&expansion.text(&row.name), escape);
        if row.literal {
            pairs.push_str("=");
            pairs.push_escaped(&row.value.as_str().into(), Escape::Component);
        } else if row.encode || !row.value.is_empty() {
            pairs.push_str("=");
            pairs.push_escaped(&expansion.text(&row.value), escape);
        }
    }

    pub fn start_pair(self, pairs: &mut Resolved) {
        let text = pairs.expose();
        // An `&` at the end of a secret is not relied on, since the masked view would give it away.
        let is_open = matches!(text, "" | "?") || (text.ends_with('&') && !pairs.ends_with_span());
        if text.is_empty() && self == Self::Query {
            pairs.push_str("?");
        } else if !is_open {
            pairs.push_str("&");
        }
    }
}
