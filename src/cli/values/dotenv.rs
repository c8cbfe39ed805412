//! Values as a .env file. The format has no standard, and its readers agree on little.

use std::collections::BTreeMap;

use crate::cli::output::warn;

pub fn write(values: &BTreeMap<&str, &str>) -> String {
    let mut text = String::new();
    for (name, value) in values {
        let quoted = quote(value);
        if readers_differ_on(&quoted) {
            warn(&format!(
                "not every reader of .env files takes `{name}` as it is. \
                 --format shell and --format json are exact."
            ));
        }
        text += &format!("{name}={quoted}\n");
    }
    text
}

fn readers_differ_on(quoted: &str) -> bool {
    let is_double_quoted = quoted.starts_with('"');
    quoted.contains("${") || (is_double_quoted && quoted.contains(['\\', '$']))
}

/// The plainest form that the common readers agree on.
fn quote(value: &str) -> String {
    let is_safe = |byte: u8| byte.is_ascii_alphanumeric() || b"_-./:,@+".contains(&byte);
    if value.bytes().all(is_safe) {
        return value.to_owned();
    }

    // Some readers take a backslash for an escape even in single quotes.
    let has_escape = value.contains("\\\\") || value.ends_with('\\');
    if !has_escape && !value.contains(['\'', '\r']) {
        return format!("'{value}'");
    }

    double_quote(value)
}

fn double_quote(value: &str) -> String {
    let mut quoted = String::from('"');
    for (offset, character) in value.char_indices() {
        match character {
            '\\' | '"' | '`' => quoted.extend(['\\', character]),
            '$' if starts_expansion(&value[offset + 1..]) => quoted.push_str("\\$"),
            // A reader would take a raw carriage return for part of a line's end.
            '\r' => quoted.push_str("\\r"),
            _ => quoted.push(character),
        }
    }
    quoted.push('"');
    quoted
}

/// Whether a `$` before this text would name a variable or run a command. Many readers keep a
/// backslash before `$`, so a price such as `$5` goes without.
fn starts_expansion(rest: &str) -> bool {
    rest.starts_with(|next: char| !next.is_ascii_digit() && !next.is_whitespace())
}
