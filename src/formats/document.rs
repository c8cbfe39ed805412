//! Parses JSON and YAML, with errors that quote nothing.

use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy};

use crate::model::{Error, Result};

/// What aliases may add to the nodes that a YAML file spells out.
const ALIASED_NODES: usize = 1_000_000;

pub fn json(text: &str) -> Result<Value> {
    serde_json::from_str(text)
        .map_err(|error| Error::Invalid(format!("The file is not valid JSON: {error}.")))
}

pub fn yaml(text: &str) -> Result<Value> {
    let nodes = text.len() + ALIASED_NODES;
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! { max_nodes: nodes, max_events: 2 * nodes, enforce_alias_anchor_ratio: false },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: ALIASED_NODES },
        duplicate_keys: DuplicateKeyPolicy::LastWins,
        // `no`, `0042` and `.inf` are more likely to be text than anything else.
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        allow_numeric_underscores: false,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        with_snippet: false,
    };
    // The library's own messages quote the text.
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let at = error
            .location()
            .map(|at| format!(": see line {}, column {}", at.line(), at.column()));
        let cause = match error.budget_breach() {
            Some(_) => "nests too deeply, or its aliases expand to too much",
            None => "is not one valid YAML document, or its aliases expand to too much",
        };
        Error::Invalid(format!("The file {cause}{}.", at.unwrap_or_default()))
    })
}

/// Whether it holds anything: not `null`, `false`, `""`, `[]` or `{}`.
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn yaml_keeps_text_that_only_looks_like_something_else() {
        let read = yaml("200: &a {pin: 0042, country: no, on: true, n: 1_000}\nb: {<<: *a, n: 2}")
            .unwrap();
        assert_eq!(
            read["200"],
            json!({"pin": "0042", "country": "no", "on": true, "n": "1_000"})
        );
        assert_eq!(
            (&read["b"]["pin"], &read["b"]["n"]),
            (&json!("0042"), &json!(2))
        );
    }

    #[test]
    fn aliases_and_nesting_have_a_cap() {
        let level = |n: usize| {
            format!(
                "a{}: &a{} [{}]\n",
                n + 1,
                n + 1,
                format!("*a{n},").repeat(10)
            )
        };
        let bomb = format!("a0: &a0 x\n{}", (0..12).map(level).collect::<String>());
        assert!(yaml(&bomb).unwrap_err().to_string().contains("aliases"));
        assert!(
            yaml(&format!("a: {}{}", "[".repeat(200), "]".repeat(200)))
                .unwrap_err()
                .to_string()
                .contains("nests")
        );
        assert!(json(&"[".repeat(100_000)).is_err());
    }
}
