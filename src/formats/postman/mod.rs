//! Postman: reads collections 2.0 and 2.1, environments and globals, and writes collections 2.1.
//!
//! Where the schema allows several readings, this follows what Postman's runtime sends.

mod auth;
mod behavior;
mod body;
mod collection;
mod context;
mod multipart;
mod oauth;
mod request;
mod responses;
mod rows;
mod scripts;
#[cfg(test)]
mod tests;
mod url;
mod variables;
mod write;

use serde_json::Value;

use self::variables::VariablesFile;
pub use self::write::{write, write_environment};
use super::draft::{Draft, Purpose};
use crate::model::{Error, Result};

/// The methods whose body Postman drops, unless `disableBodyPruning` is set.
const BODILESS_METHODS: [&str; 5] = ["GET", "HEAD", "COPY", "PURGE", "UNLOCK"];

/// The kinds of file that Postman exports.
enum FileKind {
    Collection,
    Variables(VariablesFile),
    Version1Collection,
    DataDump,
}

pub fn recognises(document: &Value) -> bool {
    file_kind(document).is_some()
}

pub fn read(document: &Value, purpose: Purpose) -> Result<Draft> {
    let content = without_wrapper(document);
    match file_kind(document) {
        Some(FileKind::Collection) | None => collection::read(content, purpose),
        Some(FileKind::Variables(kind)) => variables::read_file(content, kind, purpose),
        Some(FileKind::Version1Collection) => Err(unsupported("a Postman collection of version 1")),
        Some(FileKind::DataDump) => Err(unsupported("a dump of all of Postman's data")),
    }
}

fn unsupported(what: &str) -> Error {
    Error::Invalid(format!(
        "The file is {what}. Export each collection from Postman as Collection v2.1."
    ))
}

/// Postman's API wraps each thing in an object with one member.
fn without_wrapper(document: &Value) -> &Value {
    for key in ["collection", "environment", "globals"] {
        if document[key].is_object() {
            return &document[key];
        }
    }
    document
}

fn file_kind(document: &Value) -> Option<FileKind> {
    let content = without_wrapper(document);

    if is_version_1_collection(content) {
        return Some(FileKind::Version1Collection);
    }
    if is_collection(content) {
        return Some(FileKind::Collection);
    }
    // The oldest exports of globals are a bare list.
    if content[0]["key"].is_string() {
        return Some(FileKind::Variables(VariablesFile::Globals));
    }

    let scope = &content["_postman_variable_scope"];
    if content["values"].is_array() || scope.is_string() {
        let kind = if scope == "globals" || document["globals"].is_object() {
            VariablesFile::Globals
        } else {
            VariablesFile::Environment
        };
        return Some(FileKind::Variables(kind));
    }

    let is_dump = content["collections"].is_array() && content["version"].is_number();
    is_dump.then_some(FileKind::DataDump)
}

fn is_version_1_collection(content: &Value) -> bool {
    content["requests"].is_array() && (content["order"].is_array() || content["id"].is_string())
}

fn is_collection(content: &Value) -> bool {
    let info = &content["info"];
    let schema = info["schema"].as_str().unwrap_or_default();
    schema.contains("postman") || info["_postman_id"].is_string() || content["item"].is_array()
}
