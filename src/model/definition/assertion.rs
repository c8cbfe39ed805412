//! Checks on a response that need no code.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::model::{Error, Result, Source, json, pattern, require, template};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Assertion {
    pub from: Source,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub expr: String,
    pub op: Op,
    /// Any JSON. Its strings may hold placeholders.
    #[serde(default)]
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
    pub message: Option<String>,
}

impl Assertion {
    pub(in crate::model) fn check(&self, field: &str) -> Result<()> {
        let typed = |text: &&str| !template::has_placeholder(text);
        if typed(&self.expr.as_str()) {
            self.from
                .check(&self.expr)
                .map_err(|cause| Error::Invalid(format!("`{field}.expr` {cause}.")))?;
        }
        match (self.op, self.value.as_str()) {
            (Op::Matches, Some(text)) if typed(&text) => {
                pattern(text)
                    .map_err(|cause| Error::Invalid(format!("`{field}.value` {cause}.")))?;
            }
            (Op::Matches, text) => require!(
                text.is_some(),
                "`{field}.value` must be a regular expression."
            ),
            (Op::Type, text) => {
                let known = text.is_some_and(|text| JSON_TYPES.contains(&text) || !typed(&text));
                require!(
                    known,
                    "`{field}.value` must be one of {}.",
                    JSON_TYPES.join(", ")
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// As typed, such as `status eq 200`.
    pub fn name(&self) -> String {
        let word = |variant: String| variant.trim_matches('"').to_owned();
        let value = match (&self.value, self.op) {
            (_, Op::Schema) | (Value::Null, Op::Exists) => String::new(),
            (Value::String(text), _) => text.clone(),
            (other, _) => other.to_string(),
        };
        let parts = [
            word(json::text(&self.from)),
            self.expr.clone(),
            word(json::text(&self.op)),
            value,
        ];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
