//! Variables, and the files that hold nothing else: environments and globals.

use serde_json::Value;

use super::rows;
use crate::{
    formats::{
        draft::{Draft, DraftVariable, Node},
        reading::{list, text},
    },
    model::{Environment, Result, require},
};

/// The oldest exports of globals are a bare list.
pub fn read_file(doc: &Value, wrapped_as_globals: bool) -> Result<Draft> {
    let (values, path) = if doc.is_array() {
        (doc, "")
    } else {
        (&doc["values"], "values")
    };
    require!(
        values.is_array(),
        "`values` of the Postman environment must be a list."
    );
    for (index, entry) in list(values).iter().enumerate() {
        require!(
            entry.is_object() || entry.is_null(),
            "`{path}[{index}]` must be an object with `key` and `value`."
        );
    }
    let globals =
        wrapped_as_globals || doc.is_array() || doc["_postman_variable_scope"] == "globals";
    let (format, unnamed) = if globals {
        ("postmanGlobals", "Globals")
    } else {
        ("postmanEnvironment", "")
    };
    let name = doc["name"]
        .as_str()
        .filter(|name| !name.is_empty())
        .unwrap_or(unnamed)
        .into();
    let environment = Environment {
        name,
        description: rows::description(doc),
        ..Environment::default()
    };
    let node = Node {
        variables: read(values),
        ..Node::new(environment)
    };
    Ok(Draft {
        format,
        environments: vec![node],
        ..Draft::default()
    })
}

pub fn read(given: &Value) -> Vec<DraftVariable> {
    if let Value::Object(members) = given {
        return members
            .iter()
            .map(|(name, value)| DraftVariable::plain(name, text(value)))
            .collect();
    }
    let variable = |entry: &Value| {
        let mut variable = DraftVariable::plain(key(entry), text(&entry["value"]));
        variable.secret = entry["type"] == "secret" || entry["secret"] == true;
        variable.options.enabled = rows::is_enabled(entry);
        variable.options.description = rows::description(entry);
        variable
    };
    list(given).iter().map(variable).collect()
}

/// Version 2.0 has `id` for `key`.
pub fn key(entry: &Value) -> String {
    text(if entry["key"].is_null() {
        &entry["id"]
    } else {
        &entry["key"]
    })
}
