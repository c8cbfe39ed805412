//! Bruno's assertions. One becomes an assertion here only if that passes and fails in the same
//! cases. The others become lines of the script after the response.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{context::Survey, schema, scripts::ScriptWriter};
use crate::model::{Assertion, Op, Source};

pub fn read(
    given: &[schema::Assertion],
    survey: &Survey,
    writer: &mut ScriptWriter,
) -> Vec<Assertion> {
    let mut assertions = Vec::new();
    for assertion in given {
        let equivalent = equivalent(assertion).filter(|equivalent| {
            let sees_other_body = survey.replaces_bodies && equivalent.from == Source::Json;
            !sees_other_body && !assertion.disabled.is_set()
        });

        if let Some(equivalent) = equivalent {
            assertions.push(equivalent);
        } else {
            let expectation = format!("{} {}", assertion.operator, assertion.value);
            writer.add_assertion(
                &assertion.expression,
                expectation.trim(),
                assertion.disabled,
            );
        }
    }
    assertions
}

fn equivalent(given: &schema::Assertion) -> Option<Assertion> {
    let expression = given.expression.trim();
    let operand = given.value.trim();

    match expression {
        "res.status" => of_number(Source::Status, &given.operator, operand),
        "res.responseTime" => of_number(Source::DurationMs, &given.operator, operand),
        _ => of_json(json_path(expression)?, &given.operator, operand),
    }
}

fn of_number(from: Source, operator: &str, operand: &str) -> Option<Assertion> {
    let op = match operator {
        "eq" => Op::Eq,
        "neq" => Op::Ne,
        "lt" => Op::Lt,
        "gt" => Op::Gt,
        _ => return None,
    };
    Some(Assertion {
        from,
        expr: String::new(),
        op,
        value: constant(operand).filter(Value::is_number)?,
    })
}

fn of_json(path: String, operator: &str, operand: &str) -> Option<Assertion> {
    let (op, value) = match operator {
        "eq" => (Op::Eq, constant(operand)?),
        "isTruthy" => (Op::Eq, true.into()),
        "isFalsy" => (Op::Eq, false.into()),
        "isDefined" => (Op::Exists, Value::Null),
        "isNull" => (Op::Type, "null".into()),
        "isNumber" => (Op::Type, "number".into()),
        "isString" => (Op::Type, "string".into()),
        "isBoolean" => (Op::Type, "boolean".into()),
        "isArray" => (Op::Type, "array".into()),
        _ => return None,
    };
    Some(Assertion {
        from: Source::Json,
        expr: path,
        op,
        value,
    })
}

/// The JSONPath for an expression such as `res.body.items[0].id`.
fn json_path(expression: &str) -> Option<String> {
    static STEPS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^(?:\.[A-Za-z_][A-Za-z0-9_]{0,60}|\[(?:0|[1-9][0-9]{0,8})\]){1,12}$";
        Regex::new(pattern).expect("a valid pattern")
    });

    let steps = expression.strip_prefix("res.body")?;
    // JavaScript gives arrays and strings a `length` that JSON does not have.
    (STEPS.is_match(steps) && !steps.contains(".length")).then(|| format!("${steps}"))
}

/// The value of an operand that is plainly a number, a boolean or text.
fn constant(operand: &str) -> Option<Value> {
    static JSON: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"^(?:true|false|-?[0-9]{1,9}(?:\.[0-9]{1,6})?|"[^"\\{]*")$"#;
        Regex::new(pattern).expect("a valid pattern")
    });
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\p{L}[\w .@/-]*$").expect("a valid pattern"));

    if JSON.is_match(operand) {
        return serde_json::from_str(operand).ok();
    }
    let is_keyword = matches!(operand, "null" | "undefined" | "Infinity");
    (WORDS.is_match(operand) && !is_keyword).then(|| operand.into())
}
