//! Writes YAML in one fixed style, so that a diff shows only what has changed.
//!
//! Every digit of a number stays, and each line of a text is a line of the file.

use serde_json::Value;

use crate::model::json::Object;

const INDENT: &str = "  ";
/// YAML wants `?` before a key of more than 1,024 characters.
const LONGEST_SIMPLE_KEY: usize = 1_000;
/// Some reader of YAML takes each of these for something other than text.
const RESERVED_WORDS: [&str; 9] = ["true", "false", "yes", "no", "on", "off", "y", "n", "null"];

pub fn write(members: &Object) -> String {
    members
        .iter()
        .map(|(name, value)| member(name, value, ""))
        .collect()
}

/// Whole lines, the first of them without its `indent`.
pub(super) fn member(name: &str, value: &Value, indent: &str) -> String {
    let mut key = one_line(name);
    if key.len() > LONGEST_SIMPLE_KEY {
        key = format!("? {key}\n{indent}");
    }

    let inner = format!("{indent}{INDENT}");
    if is_block(value) {
        format!("{key}:\n{inner}{}", lines(value, &inner))
    } else {
        format!("{key}: {}", lines(value, &inner))
    }
}

fn is_block(value: &Value) -> bool {
    match value {
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
        _ => false,
    }
}

/// Whole lines, the first of them without its `indent`.
fn lines(value: &Value, indent: &str) -> String {
    match value {
        Value::Array(items) if is_block(value) => {
            let inner = format!("{indent}{INDENT}");
            let items: Vec<_> = items
                .iter()
                .map(|item| format!("- {}", lines(item, &inner)))
                .collect();
            items.join(indent)
        }
        Value::Object(members) if is_block(value) => {
            let members: Vec<_> = members
                .iter()
                .map(|(name, value)| member(name, value, indent))
                .collect();
            members.join(indent)
        }
        Value::String(text) if text.contains('\n') => several_lines(text, indent),
        Value::String(text) => one_line(text) + "\n",
        other => format!("{other}\n"),
    }
}

fn one_line(text: &str) -> String {
    if text.contains(needs_escape) || text.contains(['\n', '\t']) {
        format!("\"{}\"", escaped(text))
    } else if can_be_bare(text) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', "''"))
    }
}

fn can_be_bare(text: &str) -> bool {
    let starts_well = text.starts_with(|first: char| first.is_alphabetic() || "/$".contains(first));
    let ends_well = !text.ends_with(|last: char| last.is_whitespace() || last == ':');
    let has_syntax = text.contains(": ") || text.contains(" #");
    let is_reserved = RESERVED_WORDS
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word));

    starts_well && ends_well && !has_syntax && !is_reserved
}

fn several_lines(text: &str, indent: &str) -> String {
    if text.contains(needs_escape) || text.trim().is_empty() {
        return quoted_lines(text, indent);
    }

    let depth = if text.starts_with([' ', '\t', '\n']) {
        "2"
    } else {
        ""
    };
    let ending = if text.ends_with("\n\n") {
        "+"
    } else if text.ends_with('\n') {
        ""
    } else {
        "-"
    };

    let mut block = format!("|{depth}{ending}\n");
    for line in text.split_terminator('\n') {
        if !line.is_empty() {
            block.push_str(indent);
        }
        block.push_str(line);
        block.push('\n');
    }
    block
}

/// For text that a block cannot hold, such as one with Windows' line ends.
fn quoted_lines(text: &str, indent: &str) -> String {
    let mut lines = Vec::new();
    for line in text.split_inclusive('\n') {
        // A reader drops the spaces that start a line, unless the first is escaped.
        let guard = if line.starts_with(' ') { "\\" } else { "" };
        lines.push(format!("{guard}{}", escaped(line)));
    }
    format!("\"{}\"\n", lines.join(&format!("\\\n{indent}")))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => escaped.extend(character.escape_default()),
            _ if needs_escape(character) => escaped += &format!("\\u{:04X}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// YAML forbids it, some reader takes it for a line's end, or it would turn a reviewer's text around.
fn needs_escape(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}' => true,
        _ => character.is_control(),
    }
}
