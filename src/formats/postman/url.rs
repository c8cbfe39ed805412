//! A URL, given as text or in parts, with its query and its path variables.

use serde_json::Value;

use super::{rows, variables};
use crate::{
    formats::{
        lenient::{is_set, text},
        placeholders,
        wire::needs_no_encoding,
    },
    model::Row,
};

/// The parts of a request that Postman keeps in its URL.
pub struct Address {
    /// Without the query.
    pub url: String,
    pub path: Vec<Row>,
    pub query: Vec<Row>,
    /// Postman sends `a&&b` and a lone `?` as typed, and no row stands for that.
    pub has_empty_pair: bool,
    pub had_trailing_space: bool,
}

/// A URL that is cut at its `?`. The fragment is in neither part, because it is never sent.
pub struct SplitUrl<'a> {
    pub base: &'a str,
    pub query: &'a str,
}

/// One entry of a query, as it is typed.
pub struct QueryPair {
    pub row: Row,
    /// This tells `a=` from `a`.
    pub has_equals: bool,
}

pub fn read(url: &Value) -> Address {
    let whole = whole_text(url);
    let split = split(whole.trim());

    let pairs = query_pairs(&url["query"], split.query);
    let mut query: Vec<_> = pairs.into_iter().map(query_row).collect();
    let has_empty_row = query.iter().any(|row| row.enabled && rows::is_blank(row));
    query.retain(|row| !rows::is_blank(row));

    let path_variables = rows::one_or_many(&url["variable"]);
    let mut path: Vec<_> = path_variables.iter().map(path_row).collect();
    path.retain(|row| !row.name.is_empty());

    Address {
        // Postman reads a backslash as a browser does.
        url: placeholders::map_between(split.base, |text| text.replace('\\', "/")),
        path,
        query,
        has_empty_pair: has_empty_row || has_empty_pair(whole.trim(), &split),
        had_trailing_space: whole.ends_with(' '),
    }
}

fn has_empty_pair(url: &str, split: &SplitUrl) -> bool {
    let has_query = url[split.base.len()..].starts_with('?');
    has_query && split.query.split('&').any(str::is_empty)
}

pub fn split(url: &str) -> SplitUrl<'_> {
    let end = placeholders::find_between(url, '#').unwrap_or(url.len());
    let url = &url[..end];

    match placeholders::find_between(url, '?') {
        Some(mark) => SplitUrl {
            base: &url[..mark],
            query: &url[mark + 1..],
        },
        None => SplitUrl {
            base: url,
            query: "",
        },
    }
}

/// Splits text such as `a=1&b`, and decodes nothing.
pub fn parse_query(query: &str) -> Vec<QueryPair> {
    let mut pairs = Vec::new();
    for typed in query.split('&').filter(|typed| !typed.is_empty()) {
        let (name, value) = typed.split_once('=').unwrap_or((typed, ""));
        pairs.push(QueryPair {
            row: Row::new(name, value),
            has_equals: typed.contains('='),
        });
    }
    pairs
}

/// Postman goes by the parts and ignores `raw`, but a file written by hand may have only `raw`.
fn whole_text(url: &Value) -> String {
    if !url.is_object() {
        return text(url);
    }

    let has_only_path = is_set(&url["path"]) && !is_set(&url["raw"]);
    if is_set(&url["host"]) || has_only_path {
        join_parts(url)
    } else {
        text(&url["raw"])
    }
}

fn join_parts(url: &Value) -> String {
    let mut whole = String::new();

    if is_set(&url["protocol"]) {
        whole += text(&url["protocol"]).trim_end_matches([':', '/']);
        whole += "://";
    }

    let user = url["auth"]["user"].as_str();
    if let Some(password) = url["auth"]["password"].as_str() {
        whole += &format!("{}:{password}@", user.unwrap_or_default());
    } else if let Some(user) = user {
        whole += &format!("{user}@");
    }

    whole += &join_segments(&url["host"], ".");
    if is_set(&url["port"]) {
        whole += &format!(":{}", text(&url["port"]));
    }
    if is_set(&url["path"]) {
        whole += &format!("/{}", join_segments(&url["path"], "/"));
    }
    whole
}

/// A host or a path is text, or a list of segments that are text or have a `value`.
fn join_segments(given: &Value, separator: &str) -> String {
    let Value::Array(segments) = given else {
        return text(given).trim_start_matches(separator).to_owned();
    };

    let segment_text = |segment: &Value| match segment {
        Value::Object(_) => text(&segment["value"]),
        _ => text(segment),
    };
    let segments: Vec<_> = segments.iter().map(segment_text).collect();
    segments.join(separator)
}

/// The URL's `query` counts if it has one, and otherwise the query in its text.
fn query_pairs(given: &Value, in_text: &str) -> Vec<QueryPair> {
    let pair = |row: Row, value: &Value| QueryPair {
        row,
        has_equals: !value.is_null(),
    };

    match given {
        Value::Array(entries) if !entries.is_empty() => entries
            .iter()
            .map(|entry| pair(rows::row(entry), &entry["value"]))
            .collect(),
        Value::Object(members) => members
            .iter()
            .map(|(name, value)| pair(Row::new(name, text(value)), value))
            .collect(),
        Value::String(query) => parse_query(query),
        _ => parse_query(in_text),
    }
}

/// Postman sends a query as it is typed, and fills values into it as they are.
fn query_row(pair: QueryPair) -> Row {
    let escape_value = |text: &str| text.replace('&', "%26");
    let escape_name = |text: &str| escape_value(text).replace('=', "%3D");

    let mut row = pair.row;
    row.name = placeholders::map_between(&row.name, escape_name);
    row.value = placeholders::map_between(&row.value, escape_value);
    row.encode = pair.has_equals && needs_no_encoding(&row.name) && needs_no_encoding(&row.value);

    // A row that goes as typed sends no `=` before an empty value, so the name has to keep it.
    if pair.has_equals && row.enabled && !row.encode && row.value.is_empty() {
        row.name.push('=');
    }
    row
}

fn path_row(entry: &Value) -> Row {
    let mut row = rows::row(entry);
    row.name = variables::name(entry);
    row.encode = needs_no_encoding(&row.value);

    // Postman leaves `:name` in the path while its value is empty.
    if row.value.is_empty() {
        row.enabled = false;
    }
    row
}
