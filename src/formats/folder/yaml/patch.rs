//! Changes some top-level members of a file, and leaves its other lines and its comments alone.

use indexmap::IndexMap;

use super::{Content, read, write::member};
use crate::model::json::Object;

/// One top-level member of a file.
struct Section<'a> {
    /// The comments and blank lines before it.
    heading: &'a [&'a str],
    lines: &'a [&'a str],
}

/// Rewrites the members that differ between `old`, which is what `text` means, and `new`.
///
/// It assumes that each member starts a line, so the caller has to check what the result means.
pub fn patch(text: &str, old: &Object, new: &Object) -> Option<String> {
    let Content::Members(members) = read(text).ok()?.content else {
        return None;
    };
    let lines: Vec<&str> = text.lines().collect();
    let starts: Vec<usize> = members.values().map(|member| member.line - 1).collect();

    let mut sections = IndexMap::new();
    let mut done = 0;
    for (index, name) in members.keys().enumerate() {
        let start = starts[index];
        let next = starts.get(index + 1).copied().unwrap_or(lines.len());
        let length = lines
            .get(start..next)?
            .iter()
            .rposition(|line| !is_heading(line))?
            + 1;

        let heading = lines.get(done..start)?;
        done = start + length;
        let lines = &lines[start..done];
        sections.insert(name, Section { heading, lines });
    }

    let mut patched = String::new();
    for (name, section) in &sections {
        patched += &joined(section.heading);
        if old.get(*name) == new.get(*name) {
            patched += &joined(section.lines);
        } else if let Some(value) = new.get(*name) {
            patched += &member(name, value, "");
        }
    }
    for (name, value) in new {
        if !sections.contains_key(name) && old.get(name) != Some(value) {
            patched += &member(name, value, "");
        }
    }
    patched += &joined(&lines[done..]);

    let has_windows_ends = text.contains("\r\n");
    Some(if has_windows_ends {
        patched.replace('\n', "\r\n")
    } else {
        patched
    })
}

fn is_heading(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}

fn joined(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}
