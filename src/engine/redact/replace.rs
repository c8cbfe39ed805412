//! Replaces the matches in a text by masks.

use std::{cmp::Reverse, ops::Range};

use super::{View, needles::Label};
use crate::model::{MASK, template};

/// A match of a needle.
#[derive(Clone)]
pub struct Hit<'a> {
    pub range: Range<usize>,
    pub label: &'a Label,
}

/// `text` up to `end`, with the hits replaced. A hit that starts before `end` is replaced whole.
pub fn replace(text: &[u8], end: usize, hits: Vec<Hit>, view: View) -> Vec<u8> {
    let is_json = matches!(text.trim_ascii_start().first(), Some(b'{' | b'[' | b'"'));
    let mut out = Vec::with_capacity(end);
    let mut done = 0;
    for hit in merge(hits, view) {
        if hit.range.start >= end {
            break;
        }
        if hit.range.end <= done {
            continue;
        }
        let mut range = hit.range.start.max(done)..hit.range.end;
        if is_json {
            range = with_whole_escapes(text, done, range);
        }
        out.extend_from_slice(&text[done..range.start]);
        match hit.label {
            Label::Override(name) => out.extend_from_slice(template::placeholder(name).as_bytes()),
            _ => out.extend_from_slice(MASK.as_bytes()),
        }
        done = range.end;
    }
    out.extend_from_slice(text.get(done..end).unwrap_or_default());
    out
}

/// The end of the hit that `position` falls inside, or else `position` itself.
pub fn end_of_hit_at(hits: Vec<Hit>, position: usize) -> usize {
    for hit in merge(hits, View::Stored) {
        if hit.range.start < position && position < hit.range.end {
            return hit.range.end;
        }
    }
    position
}

/// A needle in another encoding can match part of a character, and leave the rest of it behind.
pub fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
}

/// The hits that a view replaces, in order. Those that overlap become one.
fn merge(mut hits: Vec<Hit>, view: View) -> Vec<Hit> {
    hits.retain(|hit| match hit.label {
        Label::Secret | Label::SecretByName => true,
        Label::Token => matches!(view, View::Stored | View::Report),
        Label::Override(_) => view == View::Stored,
    });
    hits.sort_by_key(|hit| (hit.range.start, Reverse(hit.range.end)));

    let mut merged: Vec<Hit> = Vec::with_capacity(hits.len());
    for hit in hits {
        let Some(last) = merged
            .last_mut()
            .filter(|last| hit.range.start < last.range.end)
        else {
            merged.push(hit);
            continue;
        };
        last.range.end = last.range.end.max(hit.range.end);
        if !matches!(hit.label, Label::Override(_)) {
            last.label = hit.label;
        }
    }
    merged
}

/// Widens a range so that it cuts no JSON escape in two. It never reaches back before `done`.
fn with_whole_escapes(text: &[u8], done: usize, range: Range<usize>) -> Range<usize> {
    let start = range.start - unfinished_escape(&text[done..range.start]);
    let ends_on_backslash = unfinished_escape(&text[start..range.end]) == 1;
    let end = range.end + usize::from(ends_on_backslash);
    start..end.min(text.len())
}

/// The length of a JSON escape that `text` ends in the middle of.
fn unfinished_escape(text: &[u8]) -> usize {
    let last_three = text.iter().rev().take(3);
    let digits = last_three
        .take_while(|byte| byte.is_ascii_hexdigit())
        .count();
    let is_unicode_escape = text[..text.len() - digits].ends_with(b"\\u");
    let after_backslash = if is_unicode_escape { digits + 1 } else { 0 };

    let before = text[..text.len() - after_backslash].iter().rev();
    let backslashes = before.take_while(|byte| **byte == b'\\').count();
    // An even number of backslashes are whole escapes of their own.
    if backslashes % 2 == 1 {
        after_backslash + 1
    } else {
        0
    }
}
