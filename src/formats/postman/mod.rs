//! Postman: reads collections 2.0 and 2.1, environments and globals, and writes collections 2.1.
//!
//! Where the schema allows several readings, this follows what Postman's runtime sends.

mod auth;
mod behavior;
mod body;
mod collection;
mod rows;
#[cfg(test)]
mod tests;
mod url;
mod variables;
mod write;

use serde_json::Value;

pub use self::write::write;
use super::{draft::Draft, read::Purpose, reading::list};
use crate::model::{Code, Error, Result};

/// The methods whose body Postman drops, unless `disableBodyPruning` is set.
const BODILESS: [&str; 5] = ["GET", "HEAD", "COPY", "PURGE", "UNLOCK"];

enum Shape {
    Collection,
    Variables,
    Version1,
    Dump,
}

/// Postman's API wraps each thing in an object.
fn unwrap(doc: &Value) -> &Value {
    ["collection", "environment", "globals"]
        .iter()
        .map(|key| &doc[key])
        .find(|it| it.is_object())
        .unwrap_or(doc)
}

fn shape(doc: &Value) -> Option<Shape> {
    let info = &doc["info"];
    let by_schema = info["schema"]
        .as_str()
        .is_some_and(|schema| schema.contains("postman"));
    match () {
        () if doc["requests"].is_array() && (doc["order"].is_array() || doc["id"].is_string()) => {
            Some(Shape::Version1)
        }
        () if by_schema || info["_postman_id"].is_string() || doc["item"].is_array() => {
            Some(Shape::Collection)
        }
        () if doc["values"].is_array() || doc["_postman_variable_scope"].is_string() => {
            Some(Shape::Variables)
        }
        () if list(doc)
            .first()
            .is_some_and(|first| first["key"].is_string()) =>
        {
            Some(Shape::Variables)
        }
        () if doc["collections"].is_array() && doc["version"].is_number() => Some(Shape::Dump),
        () => None,
    }
}

pub fn recognises(doc: &Value) -> bool {
    shape(unwrap(doc)).is_some()
}

pub fn read(doc: &Value, purpose: Purpose) -> Result<Draft> {
    let inner = unwrap(doc);
    let refuse = |what: &str| {
        Err(Error::Invalid(format!(
            "The file is {what}. Export each collection from Postman as Collection v2.1."
        )))
    };
    match shape(inner) {
        Some(Shape::Variables) => variables::read_file(inner, doc["globals"].is_object()),
        Some(Shape::Version1) => refuse("a Postman collection of version 1"),
        Some(Shape::Dump) => refuse("a dump of all of Postman's data"),
        Some(Shape::Collection) | None => collection::read(inner, purpose),
    }
}

/// The item that is being read.
struct Here<'a> {
    draft: &'a mut Draft,
    place: &'a str,
    purpose: Purpose,
}

impl Here<'_> {
    fn lose(&mut self, message: impl std::fmt::Display) {
        self.draft.warn(Code::NotImported, self.place, message);
    }

    /// For a loss that makes no difference to a run.
    fn lose_if_stored(&mut self, message: impl std::fmt::Display) {
        if self.purpose == Purpose::Store {
            self.lose(message);
        }
    }
}
