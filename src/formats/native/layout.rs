//! Where the file differs from the API's JSON. The reader and the writer both go by this.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::json::Object;

/// The way to a member, such as `body.text`.
pub type Path = &'static str;

/// The texts of a scope that are written as a list of lines when they have several, so that a diff
/// shows the line that changed.
pub const LONG_SCOPE_TEXTS: [Path; 5] = [
    "description",
    "body.text",
    "body.query",
    "scripts.pre",
    "scripts.post",
];

/// The same for a variable.
pub const LONG_VARIABLE_TEXTS: [Path; 2] = ["value", "description"];

/// The fields that hold ids or positions. The file has nesting, order and names in their place.
pub const LINK_FIELDS: [&str; 6] = [
    "parentId",
    "folderId",
    "position",
    "libraryIds",
    "projectEnvironmentId",
    "workspaceEnvironmentId",
];

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FileUpload {
    pub name: String,
    pub content_type: String,
    /// The content, in lines.
    pub base64: Vec<String>,
}

pub fn member_mut(object: &mut Object, path: Path) -> Option<&mut Value> {
    let mut keys = path.split('.');
    let mut value = object.get_mut(keys.next()?)?;
    for key in keys {
        value = value.get_mut(key)?;
    }
    Some(value)
}

/// Turns each of these texts into a list, if it has several lines.
pub fn split_lines(object: &mut Object, paths: &[Path]) {
    for path in paths {
        if let Some(value) = member_mut(object, path)
            && let Some(text) = value.as_str()
            && text.contains('\n')
        {
            *value = text.split('\n').collect();
        }
    }
}

/// Undoes [`split_lines`]. Any other list is left for the field's own check to refuse.
pub fn join_lines(object: &mut Object, paths: &[Path]) {
    for path in paths {
        if let Some(value) = member_mut(object, path)
            && let Some(lines) = as_lines(value)
        {
            *value = lines.join("\n").into();
        }
    }
}

fn as_lines(value: &Value) -> Option<Vec<&str>> {
    value.as_array()?.iter().map(Value::as_str).collect()
}

/// The objects in a request that may name an upload: its body, or the body's parts.
pub fn file_holders(request: &mut Object) -> Vec<&mut Object> {
    let Some(Value::Object(body)) = request.get_mut("body") else {
        return Vec::new();
    };
    if !body.contains_key("fields") {
        return vec![body];
    }

    match body.get_mut("fields") {
        Some(Value::Array(parts)) => parts.iter_mut().filter_map(Value::as_object_mut).collect(),
        _ => Vec::new(),
    }
}
