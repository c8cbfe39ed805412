//! A URL, given as text or in parts, with its query and path variables.

use serde_json::Value;

use super::{rows, variables};
use crate::{
    formats::{document::is_set, placeholders, reading::text},
    model::{Request, Row},
};

pub fn read(url: &Value, request: &mut Request) {
    // Postman goes by the parts and ignores `raw`, but a file written by hand may have nothing else.
    let in_parts = is_set(&url["host"]) || (is_set(&url["path"]) && !is_set(&url["raw"]));
    let whole = if in_parts {
        join(url)
    } else {
        text(if url.is_object() { &url["raw"] } else { url })
    };
    let (base, typed) = split(whole.trim());
    request.url = base.into();
    request.query = match &url["query"] {
        Value::Array(entries) if !entries.is_empty() => entries
            .iter()
            .map(|entry| query_row(rows::row(entry), !entry["value"].is_null()))
            .collect(),
        Value::Object(members) => members
            .iter()
            .map(|(name, value)| query_row(Row::new(name, text(value)), !value.is_null()))
            .collect(),
        other => pairs(other.as_str().unwrap_or(typed))
            .map(|(row, valued)| query_row(row, valued))
            .collect(),
    };
    request.query.retain(|row| !rows::is_blank(row));
    request.path = rows::members(&url["variable"])
        .iter()
        .map(path_row)
        .filter(|row| !row.name.is_empty())
        .collect();
}

/// What comes before the query, and the query. A fragment is never sent.
pub fn split(url: &str) -> (&str, &str) {
    let url = &url[..placeholders::find_between(url, '#').unwrap_or(url.len())];
    placeholders::find_between(url, '?').map_or((url, ""), |at| (&url[..at], &url[at + 1..]))
}

/// Each with whether it has an `=`.
pub fn pairs(query: &str) -> impl Iterator<Item = (Row, bool)> {
    query
        .split('&')
        .filter(|pair| !pair.is_empty())
        .map(|pair| match pair.split_once('=') {
            Some((name, value)) => (Row::new(name, value), true),
            None => (Row::new(pair, ""), false),
        })
}

fn join(url: &Value) -> String {
    let segments = |given: &Value, separator: &str| match given {
        Value::Array(segments) => {
            let segment = |it: &Value| text(if it.is_object() { &it["value"] } else { it });
            segments
                .iter()
                .map(segment)
                .collect::<Vec<_>>()
                .join(separator)
        }
        other => text(other).trim_start_matches(separator).to_owned(),
    };
    let mut whole = String::new();
    if is_set(&url["protocol"]) {
        whole = format!("{}://", text(&url["protocol"]).trim_end_matches([':', '/']));
    }
    match (
        url["auth"]["user"].as_str(),
        url["auth"]["password"].as_str(),
    ) {
        (user, Some(password)) => whole += &format!("{}:{password}@", user.unwrap_or_default()),
        (Some(user), None) => whole += &format!("{user}@"),
        (None, None) => {}
    }
    whole += &segments(&url["host"], ".");
    if is_set(&url["port"]) {
        whole += &format!(":{}", text(&url["port"]));
    }
    if is_set(&url["path"]) {
        whole += &format!("/{}", segments(&url["path"], "/"));
    }
    whole
}

/// Whether it is the same text encoded or not. Such a row stays an ordinary one, which is easier to edit.
fn is_plain(text: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-._~".contains(&byte))
}

/// Postman sends a query as it is typed, and fills values into it as they are.
fn query_row(row: Row, valued: bool) -> Row {
    let mut name =
        placeholders::map_between(&row.name, |it| it.replace('&', "%26").replace('=', "%3D"));
    let value = placeholders::map_between(&row.value, |it| it.replace('&', "%26"));
    let encode = valued && is_plain(&name) && is_plain(&value);
    // A row that goes as typed has no `=` of its own before an empty value.
    if valued && !encode && value.is_empty() && row.enabled {
        name.push('=');
    }
    Row {
        name,
        value,
        encode,
        ..row
    }
}

/// Postman leaves `:name` in the path while its value is empty.
fn path_row(entry: &Value) -> Row {
    let row = rows::row(entry);
    let (enabled, encode) = (row.enabled && !row.value.is_empty(), is_plain(&row.value));
    Row {
        name: variables::key(entry),
        enabled,
        encode,
        ..row
    }
}
