//! Notices one of a collection's files that is given without its folder.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::model::Error;

/// A .bru file starts with a block such as `meta {`. A request in Bruno's YAML starts with `info`.
pub fn is_text(text: &str) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x) ^\s* (
            (meta|vars|headers|auth|script|docs|get|post|put|patch|delete|head|options)
            (:[\w-]+)* \ [{\[]
            | info: \s+ (name|type):
        )";
        Regex::new(pattern).expect("a valid pattern")
    });
    START.is_match(text)
}

/// Whether it is the top file of a collection's folder, or a collection in Bruno's own JSON.
pub fn is_document(document: &Value) -> bool {
    let is_json = document["type"] == "collection" || document["items"].is_array();
    !document["opencollection"].is_null() || (document["version"] == "1" && is_json)
}

pub fn refusal() -> Error {
    Error::Invalid(
        "This is one of Bruno's files, which is not read alone. Give the collection's folder, \
         which holds bruno.json or opencollection.yml."
            .into(),
    )
}
