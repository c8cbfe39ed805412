//! Reads JSON input with errors that name the field and never quote a value.

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use zeroize::Zeroizing;

use crate::model::{Error, Result};

pub type Object = Map<String, Value>;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// What replies add to a thing. Input may repeat these, so that what was read can be sent back.
const READ_ONLY: [&str; 13] = [
    "baseUrl",
    "id",
    "kind",
    "workspaceId",
    "projectId",
    "scopeId",
    "empty",
    "revision",
    "createdAt",
    "updatedAt",
    "updatedBy",
    "valueSetAt",
    "valueSetBy",
];

/// Parses a body that must be an object. An empty body is an empty object.
pub fn object(bytes: &[u8]) -> Result<Object> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    let bytes = bytes.trim_ascii();
    if bytes.is_empty() {
        return Ok(Object::new());
    }

    match serde_json::from_slice(bytes) {
        Ok(Value::Object(object)) => Ok(object),
        Ok(_) => Err(Error::Invalid("The body must be a JSON object.".into())),
        Err(error) => Err(Error::Invalid(format!(
            "The body is not valid JSON: {error}."
        ))),
    }
}

pub fn typed<T: DeserializeOwned>(object: Object) -> Result<T> {
    from_deserializer(Value::Object(object))
}

pub fn from_deserializer<'de, T: Deserialize<'de>>(input: impl Deserializer<'de>) -> Result<T> {
    serde_path_to_error::deserialize(input).map_err(|error| {
        let cause = without_value(&error.inner().to_string());
        let message = match error.path().to_string().as_str() {
            "." => format!("The input is wrong: {cause}."),
            path => format!("`{path}` is wrong: {cause}."),
        };
        Error::Invalid(message)
    })
}

/// Reads the editable fields of a thing.
pub fn fields<T: DeserializeOwned>(mut object: Object) -> Result<T> {
    object.retain(|key, _| !READ_ONLY.contains(&key.as_str()));
    typed(object)
}

/// The fields of a struct.
pub fn to_object(value: &impl Serialize) -> Object {
    match serde_json::to_value(value) {
        Ok(Value::Object(object)) => object,
        _ => Object::new(),
    }
}

/// The top-level fields of `current`, with those that `patch` names replaced.
pub fn patched(current: &impl Serialize, patch: Object) -> Object {
    let mut object = to_object(current);
    object.extend(patch);
    object
}

/// JSON text of one of our own types, all of which have text keys.
pub fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a type with text keys serializes")
}

/// The name that a unit variant has in JSON, without the quotes.
pub fn word(variant: &impl Serialize) -> String {
    text(variant).trim_matches('"').to_owned()
}

/// Appends text as it stands between the quotes of a JSON string. The text may be a secret, so no
/// other copy of it is left in memory.
pub fn write_escaped(unescaped: &str, out: &mut String) {
    if !needs_escaping(unescaped) {
        return out.push_str(unescaped);
    }

    let quoted = Zeroizing::new(text(&unescaped));
    let between_quotes = &quoted[1..quoted.len() - 1];
    out.push_str(between_quotes);
}

/// Whether a text cannot stand in a JSON string as it is.
pub fn needs_escaping(text: &str) -> bool {
    text.bytes()
        .any(|byte| byte < b' ' || byte == b'"' || byte == b'\\')
}

/// The length, as it is spelled, of the string whose opening quote came just before `text`.
/// `None` if it is never closed.
pub fn string_length(text: &[u8]) -> Option<usize> {
    let mut length = 0;
    loop {
        length += memchr::memchr2(b'"', b'\\', text.get(length..)?)?;
        if text[length] == b'"' {
            return Some(length);
        }
        length += 2;
    }
}

/// The length of the comment that the text starts with, if it does. A typed body may hold some.
pub fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find(['\r', '\n']).unwrap_or(text.len()));
    }
    let inside = text.strip_prefix("/*")?;
    match inside.find("*/") {
        Some(length) => Some("/*".len() + length + "*/".len()),
        None => Some(text.len()),
    }
}

/// For `deserialize_with`: tells a field that is `null` from one that is absent.
pub fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

/// serde quotes what it was given, which may be a secret. Only what it expected is kept.
fn without_value(message: &str) -> String {
    if message.starts_with("unknown field") || message.starts_with("missing field") {
        return message.to_owned();
    }
    if let Some((_given, expected)) = message.rsplit_once(", expected ") {
        return format!("expected {expected}");
    }
    if message.starts_with("invalid number") {
        return "expected a whole number in its range".into();
    }
    if message.starts_with("UUID") {
        return "expected an id".into();
    }
    "it does not have the documented form".into()
}
