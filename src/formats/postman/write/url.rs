//! A request's URL, both as text and in the parts that Postman goes by.

use super::schema::{Entry, Url, UrlLogin};
use crate::{
    formats::{
        placeholders,
        postman::url::{self, QueryPair},
        wire,
    },
    model::{Request, Row},
};

pub fn write(request: &Request) -> Url {
    let split = url::split(request.url.trim());

    let mut query = url::parse_query(split.query);
    for row in &request.query {
        let is_blank = row.enabled && !row.is_live();
        if !is_blank {
            query.push(query_pair(row));
        }
    }

    let parts = UrlParts::of(split.base);
    Url {
        raw: raw_text(split.base, &query),
        protocol: parts.protocol.to_owned(),
        auth: login(parts.login),
        host: host_segments(parts.host),
        port: parts.port.to_owned(),
        path: parts.path.map(path_segments).unwrap_or_default(),
        query: query.into_iter().map(query_entry).collect(),
        variable: request.path.iter().map(path_variable).collect(),
    }
}

/// A URL with no query, cut apart by hand because placeholders may stand anywhere in it.
#[derive(Default)]
struct UrlParts<'a> {
    protocol: &'a str,
    /// Such as `user:password`.
    login: &'a str,
    host: &'a str,
    port: &'a str,
    /// What follows the first `/`, if there is one.
    path: Option<&'a str>,
}

impl<'a> UrlParts<'a> {
    fn of(url: &'a str) -> Self {
        let mut parts = Self::default();
        let mut rest = url;

        if let Some((protocol, after)) = rest.split_once("://")
            && !protocol.contains('/')
        {
            parts.protocol = protocol;
            rest = after;
        }
        if let Some((authority, path)) = rest.split_once('/') {
            parts.path = Some(path);
            rest = authority;
        }
        if let Some((login, after)) = rest.rsplit_once('@') {
            parts.login = login;
            rest = after;
        }
        // A colon before a `]` is part of an IPv6 address.
        if let Some((host, port)) = rest.rsplit_once(':')
            && !port.contains(']')
        {
            parts.port = port;
            rest = host;
        }

        parts.host = rest;
        parts
    }
}

fn login(typed: &str) -> Option<UrlLogin> {
    let (user, password) = typed.split_once(':').unwrap_or((typed, ""));
    if user.is_empty() && password.is_empty() {
        return None;
    }

    Some(UrlLogin {
        user: user.to_owned(),
        password: password.to_owned(),
    })
}

fn host_segments(host: &str) -> Vec<String> {
    // A placeholder's name may hold dots.
    if host.contains("{{") {
        return vec![host.to_owned()];
    }
    host.split_terminator('.').map(str::to_owned).collect()
}

fn path_segments(path: &str) -> Vec<String> {
    path.split('/').map(str::to_owned).collect()
}

fn raw_text(base: &str, query: &[QueryPair]) -> String {
    let mut raw = base.to_owned();
    let mut separator = '?';

    for pair in query.iter().filter(|pair| pair.row.enabled) {
        raw.push(separator);
        raw.push_str(&pair.row.name);
        if pair.has_equals {
            raw.push('=');
        }
        raw.push_str(&pair.row.value);
        separator = '&';
    }
    raw
}

/// A row as it stands in the query.
fn query_pair(row: &Row) -> QueryPair {
    let mut row = row.clone();
    let mut has_equals = true;

    if row.encode {
        row.name = encoded(&row.name);
        row.value = encoded(&row.value);
    } else if row.value.is_empty() {
        // Such a row sends its name alone, and so keeps any `=` at the end of the name.
        has_equals = row.name.ends_with('=');
        if has_equals {
            row.name.pop();
        }
    }
    QueryPair { row, has_equals }
}

fn query_entry(pair: QueryPair) -> Entry {
    let mut entry = Entry::from(pair.row);
    if !pair.has_equals {
        entry.value = None;
    }
    entry
}

fn path_variable(row: &Row) -> Entry {
    let mut row = row.clone();
    row.name = row.name.trim_start_matches(':').to_owned();
    if row.enabled && row.encode {
        row.value = encoded(&row.value);
    }
    Entry::from(row)
}

/// Postman encodes next to nothing in a URL, so the export has to.
fn encoded(text: &str) -> String {
    placeholders::map_between(text, wire::encode)
}
