//! Makes a body of the lines below a request's headers.

use super::multipart;
use crate::{
    formats::{reading::Reading, wire},
    model::{Body, Row},
};

pub fn read(lines: &[&str], headers: &[Row], reading: &mut Reading) -> Body {
    if lines.is_empty() {
        return Body::None {};
    }
    let media = wire::header(headers, "Content-Type").unwrap_or_default();

    if includes_file(lines) {
        if let Some(body) = with_files(lines, media) {
            reading.warn(wire::FILE_NOT_READ);
            return body;
        }
        reading.warn("an import reads no file, so a `<` line of the body stays as text.");
    }
    wire::body(join(lines, media), headers, "")
}

/// The path in `< ./a.json` or `<@ ./a.json`.
pub fn included_path(line: &str) -> Option<&str> {
    let (mark, path) = line.split_once(' ')?;
    let includes = mark == "<" || mark.starts_with("<@");
    includes.then_some(path.trim())
}

fn includes_file(lines: &[&str]) -> bool {
    lines.iter().any(|line| included_path(line).is_some())
}

/// A file can be a part of a form or the whole body, but not a piece of a text.
fn with_files(lines: &[&str], media: &str) -> Option<Body> {
    if let Some(fields) = multipart::parts(lines, media) {
        return Some(Body::Multipart { fields });
    }
    let [only] = lines else {
        return None;
    };
    Some(wire::file(included_path(only)?, Some("")))
}

/// Joins the lines as editors do for a body of this type.
fn join(lines: &[&str], media: &str) -> String {
    let essence = wire::essence(media);
    if essence == wire::FORM {
        join_form(lines)
    } else if essence.starts_with("multipart/") {
        lines.join("\r\n") + "\r\n"
    } else if essence == "application/x-ndjson" {
        lines.join("\n") + "\n"
    } else {
        lines.join("\n")
    }
}

/// A form may be spread over lines, with spaces around each `=` and `&`.
fn join_form(lines: &[&str]) -> String {
    let joined: String = lines.iter().map(|line| line.trim()).collect();
    let mut pairs = Vec::new();
    for pair in joined.split('&') {
        let trimmed = match pair.split_once('=') {
            Some((name, value)) => format!("{}={}", name.trim(), value.trim()),
            None => pair.trim().to_owned(),
        };
        pairs.push(trimmed.replace(' ', "%20"));
    }
    pairs.join("&")
}

/// Reads a query, then perhaps a blank line and its variables as JSON.
pub fn graphql(lines: &[&str], reading: &mut Reading) -> Body {
    if includes_file(lines) {
        reading.warn("an import reads no file. Put the query in place of its `<` line.");
    }
    let text = lines.join("\n");
    let (query, variables) = text.split_at(start_of_variables(&text).unwrap_or(text.len()));
    Body::Graphql {
        query: query.trim_end().into(),
        variables: variables.trim().into(),
    }
}

/// A query may start with `{` too, but only JSON goes on with a quote or closes at once.
fn start_of_variables(text: &str) -> Option<usize> {
    let (query, inside) = text.rsplit_once("\n\n{")?;
    let is_json = inside.trim_start().starts_with(['"', '}']);
    is_json.then_some(query.len())
}
