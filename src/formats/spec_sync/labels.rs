//! What things are called in an OpenAPI document.

use std::sync::LazyLock;

use regex::Regex;

use super::servers;
use crate::{
    formats::{
        lenient::word,
        snapshot::{Entry, Label, Labels, Snapshot},
    },
    model::Kind,
};

const BASE_URL: &str = "{{baseUrl}}";

pub fn of_all(snapshot: &Snapshot) -> Labels {
    let things = snapshot.things.iter();
    things.map(|(id, entry)| (*id, of(entry))).collect()
}

pub fn of(entry: &Entry) -> Label {
    let kind = entry.kind;
    match kind {
        Kind::Request => Label {
            kind,
            key: operation_id(entry).map(str::to_owned),
            path: method_and_path(entry),
        },
        // An environment stands for a server, whose address says more than its description.
        Kind::Environment => Label {
            kind,
            key: servers::base_url(entry).map(str::to_owned),
            path: entry.name().to_lowercase(),
        },
        _ => Label {
            kind,
            key: None,
            path: entry.name().to_owned(),
        },
    }
}

pub fn operation_id(entry: &Entry) -> Option<&str> {
    entry.fields["operationId"].as_str()
}

pub fn is_under_base_url(request: &Entry) -> bool {
    word(&request.fields["url"]).starts_with(BASE_URL)
}

/// Such as `GET /pets/{}`. What a path's parameters are called does not make it another path.
fn method_and_path(request: &Entry) -> String {
    static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?<slash>/):[^/.:]+|\{\{[^{}]*\}\}").expect("a valid pattern")
    });

    let url = word(&request.fields["url"]);
    let path = url.strip_prefix(BASE_URL).unwrap_or(url);
    let method = word(&request.fields["method"]).to_ascii_uppercase();
    format!("{method} {}", PARAMETER.replace_all(path, "${slash}{}"))
}
