//! Compares JSON values.

use std::cmp::Ordering;

use serde_json::{Map, Value};

/// The order of two numbers that are given as text, or `None` if either is no number.
pub fn numbers(left: &str, right: &str) -> Option<Ordering> {
    let left = left.trim();
    let right = right.trim();

    // Whole numbers are compared exactly, because two long ids can round to the same float.
    if let Ok(left) = left.parse::<i128>()
        && let Ok(right) = right.parse::<i128>()
    {
        return Some(left.cmp(&right));
    }

    let left: f64 = left.parse().ok()?;
    let right: f64 = right.parse().ok()?;
    left.partial_cmp(&right)
}

/// Equality in which `1.10` is `1.1`, and the order of members does not count.
pub fn same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => {
            numbers(left.as_str(), right.as_str()) == Some(Ordering::Equal)
        }
        (Value::Array(left), Value::Array(right)) => {
            let mut pairs = left.iter().zip(right);
            left.len() == right.len() && pairs.all(|(left, right)| same(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.len() == right.len() && has_members(left, right)
        }
        _ => left == right,
    }
}

pub fn has_members(object: &Map<String, Value>, wanted: &Map<String, Value>) -> bool {
    wanted
        .iter()
        .all(|(key, wanted_value)| match object.get(key) {
            Some(value) => same(value, wanted_value),
            None => false,
        })
}

pub fn has_type(value: &Value, type_name: &str) -> bool {
    match type_name {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "number" => value.is_number(),
        "integer" => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        "string" => value.is_string(),
        "array" => value.is_array(),
        "object" => value.is_object(),
        _ => false,
    }
}
