//! The small shapes that recur all over a Postman file.

use serde_json::Value;

use crate::{
    formats::lenient::{list, text},
    model::Row,
};

/// A description is text, or an object with `content`.
pub fn description(owner: &Value) -> String {
    let description = &owner["description"];
    match description {
        Value::Object(_) => text(&description["content"]),
        _ => text(description),
    }
}

/// The entries of a list. Postman takes a lone object for a list of one.
pub fn one_or_many(given: &Value) -> &[Value] {
    match given {
        Value::Object(_) => std::slice::from_ref(given),
        _ => list(given),
    }
}

pub fn is_enabled(entry: &Value) -> bool {
    entry["disabled"] != true && entry["enabled"] != false
}

pub fn row(entry: &Value) -> Row {
    Row {
        enabled: is_enabled(entry),
        description: description(entry),
        ..Row::new(text(&entry["key"]), text(&entry["value"]))
    }
}

pub fn is_blank(row: &Row) -> bool {
    row.name.is_empty() && row.value.is_empty() && row.description.is_empty()
}

/// Headers are a list of rows or of lines, one text of lines, or an object.
pub fn headers(given: &Value) -> Vec<Row> {
    let mut headers: Vec<_> = match given {
        Value::String(lines) => lines.lines().map(header_from_line).collect(),
        Value::Object(members) => members
            .iter()
            .map(|(name, value)| Row::new(name, text(value)))
            .collect(),
        _ => list(given).iter().map(header_from_entry).collect(),
    };
    headers.retain(|header| !is_blank(header));

    // Postman does not send a header with no name.
    for header in &mut headers {
        if header.name.trim().is_empty() {
            header.enabled = false;
        }
    }
    headers
}

fn header_from_entry(entry: &Value) -> Row {
    match entry {
        Value::String(line) => header_from_line(line),
        _ => row(entry),
    }
}

/// Reads `Name: value`. A line that starts with `//` is disabled.
fn header_from_line(line: &str) -> Row {
    let commented_out = line.trim_start().strip_prefix("//");
    let header = commented_out.unwrap_or(line);
    let (name, value) = header.split_once(':').unwrap_or((header, ""));

    Row {
        enabled: commented_out.is_none(),
        ..Row::new(name.trim(), value.trim())
    }
}
