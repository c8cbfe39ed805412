//! hushpost's own file: one project as JSON, with no ids, times or secret values.
//!
//! A scope is written with the API's field names, less whatever has its default. So a field that is added to the model
//! is exported and imported with no change here.

mod read;
#[cfg(test)]
mod tests;
mod write;

use serde_json::Value;

pub use self::{read::read, write::write};
use crate::model::json::Object;

/// Rises when an older reader would misread a file.
const VERSION: u64 = 1;

/// Texts that are written as a list of lines when they have several, so that a diff shows the line that changed.
const LONG_TEXTS: [&[&str]; 5] = [
    &["description"],
    &["body", "text"],
    &["body", "query"],
    &["scripts", "pre"],
    &["scripts", "post"],
];
const LONG_VARIABLE_TEXTS: [&[&str]; 2] = [&["value"], &["description"]];

/// The fields that hold ids or positions. The file has nesting, order and names for them.
const LINKS: [&str; 6] = [
    "parentId",
    "folderId",
    "position",
    "libraryIds",
    "projectEnvironmentId",
    "workspaceEnvironmentId",
];

pub fn recognises(doc: &Value) -> bool {
    !doc["hushpost"].is_null()
}

fn member<'a>(object: &'a mut Object, path: &[&str]) -> Option<&'a mut Value> {
    path[1..]
        .iter()
        .try_fold(object.get_mut(path[0])?, |value, key| value.get_mut(key))
}

/// The objects in a request that may name an upload: its body, or the body's parts.
fn file_holders(request: &mut Object) -> Vec<&mut Object> {
    let Some(Value::Object(body)) = request.get_mut("body") else {
        return Vec::new();
    };
    if !body.contains_key("fields") {
        return vec![body];
    }
    body.get_mut("fields")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter_map(Value::as_object_mut)
        .collect()
}
