//! Finds and respells placeholders as other tools write them, with any text between the braces.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::model::template;

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{[^{}]+\}\}").expect("a valid pattern"));

/// The range between the braces of each placeholder.
fn name_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    PLACEHOLDER
        .find_iter(text)
        .map(|found| found.start() + "{{".len()..found.end() - "}}".len())
}

/// What stands between the braces of each placeholder.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    name_ranges(text).map(|range| &text[range])
}

/// Puts another name between the braces wherever `rename` gives one.
pub fn rewrite<S: AsRef<str>>(text: &mut String, rename: impl Fn(&str) -> Option<S>) {
    let mut rewritten = String::new();
    let mut copied = 0;

    for range in name_ranges(text) {
        if let Some(name) = rename(&text[range.clone()]) {
            rewritten.push_str(&text[copied..range.start]);
            rewritten.push_str(name.as_ref());
            copied = range.end;
        }
    }

    if copied > 0 {
        rewritten.push_str(&text[copied..]);
        *text = rewritten;
    }
}

/// The range of each placeholder with its braces. A name that is built from others counts as one.
fn whole_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<_> = template::built_names(text).collect();
    ranges.extend(PLACEHOLDER.find_iter(text).map(|found| found.range()));
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| later.start < earlier.end);
    ranges
}

/// The offset of the first `mark` that is not part of a placeholder.
pub fn find_between(text: &str, mark: char) -> Option<usize> {
    let mut start = 0;
    for placeholder in whole_ranges(text) {
        if let Some(offset) = text[start..placeholder.start].find(mark) {
            return Some(start + offset);
        }
        start = placeholder.end;
    }

    let offset = text[start..].find(mark)?;
    Some(start + offset)
}

/// Passes the text around placeholders through `map`, and keeps the placeholders as they are.
pub fn map_between(text: &str, map: impl Fn(&str) -> String) -> String {
    let mut mapped = String::new();
    let mut start = 0;

    for placeholder in whole_ranges(text) {
        mapped.push_str(&map(&text[start..placeholder.start]));
        start = placeholder.end;
        mapped.push_str(&text[placeholder]);
    }

    mapped.push_str(&map(&text[start..]));
    mapped
}
