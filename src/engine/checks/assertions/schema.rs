//! Checks a value against a JSON Schema. The validator is built without its resolvers, so a `$ref`
//! fetches nothing.

use serde_json::Value;

use super::failure::Failure;

pub fn validate(actual: &Value, schema: &str) -> Result<(), Failure> {
    let schema: Value = serde_json::from_str(schema).map_err(|_| Failure::SchemaIsNotJson)?;
    let validator = jsonschema::validator_for(&schema).map_err(|error| Failure::InvalidSchema {
        cause: error.masked().to_string(),
    })?;

    let document = document_in_text(actual);
    let instance = document.as_ref().unwrap_or(actual);
    match validator.validate(instance) {
        Ok(()) => Ok(()),
        Err(error) => Err(Failure::SchemaViolation {
            pointer: error.instance_path().to_string(),
            cause: error.masked().to_string(),
        }),
    }
}

/// The object or array that a string spells, so that a schema can describe the body.
fn document_in_text(value: &Value) -> Option<Value> {
    let parsed: Value = serde_json::from_str(value.as_str()?).ok()?;
    match parsed {
        Value::Object(_) | Value::Array(_) => Some(parsed),
        _ => None,
    }
}
