//! Assertions that need no code.

use std::cmp::Ordering;

use serde_json::Value;

use super::{
    bound,
    capture::{as_text, extract},
    resolve::{Context, Expansion, Resolved, View},
    response::Response,
};
use crate::model::{Assertion, Op, Source, TestResult, pattern};

/// An assertion with its values filled in, before the send.
pub(super) struct Check {
    name: String,
    from: Source,
    op: Op,
    expr: Resolved,
    expected: Resolved,
    /// `expected` is JSON, and not the text of a string.
    is_json: bool,
}

impl Check {
    pub fn expand(assertions: &[Assertion], expansion: &mut Expansion) -> Vec<Self> {
        expansion.place = "assertions";
        let check = |assertion: &Assertion| {
            let expected = match &assertion.value {
                Value::String(text) => expansion.text(text),
                other => expansion.text_in(&other.to_string(), Context::Json),
            };
            let Assertion { from, op, .. } = *assertion;
            let expr = expansion.text(&assertion.expr);
            let check = Self {
                name: assertion.name(),
                from,
                op,
                expr,
                expected,
                is_json: !assertion.value.is_string(),
            };
            check
                .texts()
                .for_each(|text| bound::forbid(text, "an assertion", &mut expansion.findings));
            check
        };
        assertions.iter().map(check).collect()
    }

    pub fn texts(&self) -> impl Iterator<Item = &Resolved> {
        [&self.expr, &self.expected].into_iter()
    }

    /// A message quotes the response whole. The redactor masks it, and only then cuts it.
    pub fn run(&self, response: &Response) -> TestResult {
        let message = self
            .judge(extract(self.from, self.expr.expose(), response))
            .err();
        TestResult {
            name: self.name.clone(),
            passed: message.is_none(),
            message,
        }
    }

    fn judge(&self, found: Result<Value, String>) -> Result<(), String> {
        let text = self.expected.expose();
        let parsed = serde_json::from_str::<Value>(text).ok();
        if self.op == Op::Exists {
            return match (found, parsed != Some(false.into())) {
                (Ok(_), false) => Err("Expected nothing there, but found a value.".into()),
                (Err(cause), true) => Err(format!("Found nothing: {cause}.")),
                _ => Ok(()),
            };
        }
        let actual = found.map_err(|cause| format!("Found nothing: {cause}."))?;
        // A placeholder can only give text, so text also stands for the JSON that it spells. A header is only ever
        // text, so that is compared with the text of any JSON.
        let equals = |actual: &Value| match actual {
            Value::String(actual) => actual == text && (!self.is_json || self.from != Source::Json),
            other => parsed
                .as_ref()
                .is_some_and(|expected| same(other, expected)),
        };
        let order = || compare(&as_text(actual.clone()), text).ok_or("Both sides must be numbers.");
        let (holds, relation) = match self.op {
            Op::Eq | Op::Exists => (equals(&actual), "to equal"),
            Op::Ne => (!equals(&actual), "not to equal"),
            Op::Lt => (order()?.is_lt(), "to be less than"),
            Op::Gt => (order()?.is_gt(), "to be greater than"),
            Op::Type => (is_type(&actual, text), "to be of type"),
            Op::Schema => return validate(&actual, parsed),
            Op::Matches => (
                pattern(text)
                    .map_err(|cause| format!("The pattern {cause}."))?
                    .is_match(&as_text(actual.clone())),
                "to match",
            ),
            Op::Contains => match (&actual, &parsed) {
                (Value::Array(items), _) => (items.iter().any(equals), "to contain"),
                (Value::Object(members), Some(Value::Object(wanted))) => (
                    wanted
                        .iter()
                        .all(|(key, value)| members.get(key).is_some_and(|it| same(it, value))),
                    "to contain",
                ),
                (Value::Object(members), _) => (members.contains_key(text), "to have the key"),
                (other, _) => (as_text(other.clone()).contains(text), "to contain"),
            },
        };
        let shown = || {
            if self.from == Source::Body {
                "the body".into()
            } else {
                actual.to_string()
            }
        };
        if holds {
            Ok(())
        } else {
            Err(format!(
                "Expected {} {relation} {}.",
                shown(),
                self.expected.masked(View::Stored)
            ))
        }
    }
}

/// Whole numbers exactly, since two long ids can be one float.
fn compare(a: &str, b: &str) -> Option<Ordering> {
    let (a, b) = (a.trim(), b.trim());
    match (a.parse::<i128>(), b.parse::<i128>()) {
        (Ok(a), Ok(b)) => Some(a.cmp(&b)),
        _ => a.parse::<f64>().ok()?.partial_cmp(&b.parse().ok()?),
    }
}

/// Equality in which `1.10` is `1.1` and the order of members does not count.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => {
            compare(a.as_str(), b.as_str()) == Some(Ordering::Equal)
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len()
                && a.iter()
                    .all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => a == b,
    }
}

fn is_type(value: &Value, wanted: &str) -> bool {
    match value {
        Value::Null => wanted == "null",
        Value::Bool(_) => wanted == "boolean",
        Value::Number(number) => {
            wanted == "number"
                || (wanted == "integer" && number.as_f64().is_some_and(|it| it.fract() == 0.0))
        }
        Value::String(_) => wanted == "string",
        Value::Array(_) => wanted == "array",
        Value::Object(_) => wanted == "object",
    }
}

/// The validator is built without its resolvers, so a `$ref` fetches nothing.
fn validate(actual: &Value, schema: Option<Value>) -> Result<(), String> {
    let validator = jsonschema::validator_for(&schema.ok_or("The schema is not JSON.")?);
    let validator =
        validator.map_err(|error| format!("The schema cannot be used: {}.", error.masked()))?;
    let body = actual
        .as_str()
        .and_then(|text| serde_json::from_str::<Value>(text).ok())
        .filter(|it| it.is_object() || it.is_array());
    let fault = |error: jsonschema::ValidationError| {
        format!("At ${}: {}.", error.instance_path(), error.masked())
    };
    validator
        .validate(body.as_ref().unwrap_or(actual))
        .map_err(fault)
}
