//! Checks on a response that need no code.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::input::AssertionFields;
use crate::model::{Error, Result, Source, json, pattern, require, template};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", from = "AssertionFields")]
#[schema(as = SavedAssertion)]
pub struct Assertion {
    pub from: Source,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub expr: String,
    pub op: Op,
    /// Any JSON. Its strings may hold placeholders.
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Op {
    Eq,
    Ne,
    Lt,
    Gt,
    Contains,
    Matches,
    /// With the value `false`: is not there.
    Exists,
    Type,
    /// A JSON Schema.
    Schema,
}

pub const JSON_TYPES: [&str; 7] = [
    "string", "number", "integer", "boolean", "array", "object", "null",
];

/// The result of an assertion or of a script's test.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct TestResult {
    pub name: String,
    pub passed: bool,
    #[schema(required)]
    pub message: Option<String>,
}

impl Assertion {
    /// `field` is where the assertion stands in the input, such as `assertions[0]`. Text with a
    /// placeholder can only be checked once it is resolved, so it passes here.
    pub(super) fn check(&self, field: &str) -> Result<()> {
        if !template::has_placeholder(&self.expr)
            && let Err(error) = self.from.check(&self.expr)
        {
            return Err(error.in_field(&format!("{field}.expr")));
        }

        let value_field = format!("{field}.value");
        match self.op {
            Op::Matches => check_pattern(&value_field, &self.value),
            Op::Type => check_type_name(&value_field, &self.value),
            _ => Ok(()),
        }
    }

    /// As typed, such as `status eq 200`.
    pub fn name(&self) -> String {
        let value = match (&self.value, self.op) {
            (_, Op::Schema) | (Value::Null, Op::Exists) => String::new(),
            (Value::String(text), _) => text.clone(),
            (other, _) => other.to_string(),
        };

        let mut words = vec![
            json::word(&self.from),
            self.expr.clone(),
            json::word(&self.op),
            value,
        ];
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }
}

fn check_pattern(field: &str, value: &Value) -> Result<()> {
    let Value::String(text) = value else {
        return Err(Error::Invalid(format!(
            "`{field}` must be a regular expression."
        )));
    };
    if !template::has_placeholder(text) {
        pattern(text).map_err(|error| error.in_field(field))?;
    }
    Ok(())
}

fn check_type_name(field: &str, value: &Value) -> Result<()> {
    let text = value.as_str().unwrap_or_default();
    require!(
        JSON_TYPES.contains(&text) || template::has_placeholder(text),
        "`{field}` must be one of {}.",
        JSON_TYPES.join(", ")
    );
    Ok(())
}
