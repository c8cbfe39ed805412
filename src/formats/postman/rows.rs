//! The small shapes that recur all over a Postman file.

use serde_json::Value;

use crate::{
    formats::reading::{list, text},
    model::Row,
};

/// Text, or an object with `content`.
pub fn description(owner: &Value) -> String {
    let description = &owner["description"];
    text(if description.is_object() {
        &description["content"]
    } else {
        description
    })
}

/// Postman takes a lone object for a list of one.
pub fn members(given: &Value) -> &[Value] {
    if given.is_object() {
        std::slice::from_ref(given)
    } else {
        list(given)
    }
}

pub fn is_enabled(entry: &Value) -> bool {
    entry["disabled"] != true && entry["enabled"] != false
}

pub fn row(entry: &Value) -> Row {
    let row = Row::new(text(&entry["key"]), text(&entry["value"]));
    Row {
        enabled: is_enabled(entry),
        description: description(entry),
        ..row
    }
}

pub fn is_blank(row: &Row) -> bool {
    row.name.is_empty() && row.value.is_empty() && row.description.is_empty()
}

/// A list of rows or of lines, one text of lines, or an object.
pub fn headers(given: &Value) -> Vec<Row> {
    let line = |line: &str| {
        let (name, value) = line.split_once(':').unwrap_or((line, ""));
        let (name, enabled) = name
            .trim()
            .strip_prefix("//")
            .map_or((name, true), |name| (name, false));
        Row {
            enabled,
            ..Row::new(name.trim(), value.trim())
        }
    };
    let mut rows: Vec<_> = match given {
        Value::String(lines) => lines.lines().map(line).collect(),
        Value::Object(members) => members
            .iter()
            .map(|(name, value)| Row::new(name, text(value)))
            .collect(),
        _ => list(given)
            .iter()
            .map(|entry| entry.as_str().map_or_else(|| row(entry), line))
            .collect(),
    };
    rows.retain(|row| !is_blank(row));
    // Postman does not send a header with no name.
    rows.iter_mut()
        .for_each(|row| row.enabled &= !row.name.trim().is_empty());
    rows
}
