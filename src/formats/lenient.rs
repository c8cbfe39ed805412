//! Reads JSON that may have any shape. What is missing or of another type counts as empty.

use serde_json::Value;

/// A string as it is, `null` as empty text, and anything else as JSON.
///
/// YAML makes numbers and booleans of much that is meant as text.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A string as it is, and anything else as empty text.
pub fn word(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of an array. Anything else has none.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object. Anything else has none.
pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The text of the first value that is not blank.
pub fn first_text<const N: usize>(values: [&Value; N]) -> Option<String> {
    let mut texts = values.into_iter().map(text);
    texts.find(|text| !text.trim().is_empty())
}

/// Whether a value holds anything, which `null`, `false`, `""`, `[]` and `{}` do not.
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(set) => *set,
        Value::Number(_) => true,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(members) => !members.is_empty(),
    }
}
