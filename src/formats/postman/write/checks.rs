//! Captures and assertions as lines of a test script, since Postman has nothing else for them.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::model::{Assertion, Capture, Op, Request, Source, json, template};

/// The request's captures and assertions, and then its own script for after the response.
pub fn test_script(request: &Request) -> String {
    let mut lines = Vec::new();
    lines.extend(request.captures.iter().map(capture_line));
    lines.extend(request.assertions.iter().map(assertion_line));
    if !request.scripts.post.is_empty() {
        lines.push(request.scripts.post.clone());
    }
    lines.join("\n")
}

fn capture_line(capture: &Capture) -> String {
    let Some(subject) = subject(capture.from, &capture.expr) else {
        let message = format!("The capture of {} was not exported.", capture.name);
        return format!("console.warn({});", json::text(&message));
    };

    let name = json::text(&capture.name);
    let as_text = r#"typeof it === "object" ? JSON.stringify(it) : it"#;
    let save = format!(
        "const it = {subject}; if (it !== undefined) pm.environment.set({name}, {as_text});"
    );
    format!("try {{ {save} }} catch (error) {{ console.warn(error); }}")
}

fn assertion_line(assertion: &Assertion) -> String {
    let name = json::text(&assertion.name());
    let Some(subject) = subject(assertion.from, &assertion.expr) else {
        return format!("pm.test.skip({name}); // Its path was not exported.");
    };

    let mut statements = vec![format!("const it = {subject}")];
    statements.extend(precondition(assertion.op).map(str::to_owned));
    statements.push(expectation(assertion));
    format!("pm.test({name}, () => {{ {}; }});", statements.join("; "))
}

/// What is missing fails in hushpost, where JavaScript would make a text or a number of it.
fn precondition(op: Op) -> Option<&'static str> {
    match op {
        Op::Exists => None,
        Op::Lt | Op::Gt => Some("pm.expect(it).to.exist"),
        _ => Some("pm.expect(it).to.not.be.undefined"),
    }
}

/// A JavaScript expression for what is taken from the response, if there is one.
fn subject(from: Source, expr: &str) -> Option<String> {
    let subject = match from {
        Source::Json => json_subject(expr.trim())?,
        Source::Header => format!("pm.response.headers.get({})", string(expr.trim())),
        Source::Regex => {
            let pattern = string(expr);
            format!("(pm.response.text().match({pattern}) || []).slice(0, 2).pop()")
        }
        Source::Xml => return None,
        Source::Status => "pm.response.code".to_owned(),
        Source::Body => "pm.response.text()".to_owned(),
        Source::DurationMs => "pm.response.responseTime".to_owned(),
    };
    Some(subject)
}

/// Postman has no JSONPath, and lodash can follow only members and indices.
fn json_subject(path: &str) -> Option<String> {
    static MEMBERS_AND_INDICES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\$(\.\w+|\[\d+\]|\['[\w .-]*'\])*$").expect("a valid pattern")
    });

    if path == "$" {
        return Some("pm.response.json()".to_owned());
    }
    // To JavaScript, every array and text has that member.
    if !MEMBERS_AND_INDICES.is_match(path) || path.ends_with(".length") {
        return None;
    }

    let lodash_path = json::text(&path.trim_start_matches(['$', '.']));
    Some(format!(
        r#"require("lodash").get(pm.response.json(), {lodash_path})"#
    ))
}

/// A JavaScript expression for text, with its placeholders filled in.
fn string(text: &str) -> String {
    let quoted = json::text(&text);
    if template::has_placeholder(text) {
        format!("pm.variables.replaceIn({quoted})")
    } else {
        quoted
    }
}

/// The statement that throws unless the assertion holds for `it`.
fn expectation(assertion: &Assertion) -> String {
    let value = &assertion.value;
    let expected = match value {
        Value::String(text) => string(text),
        other => other.to_string(),
    };

    // A header is text and so is a variable, while either may be compared with a number. In JSON,
    // a typed value keeps its type.
    let has_placeholder = value.as_str().is_some_and(template::has_placeholder);
    let keeps_type = assertion.from == Source::Json && !has_placeholder;
    let comparable = |expression: &str| match value {
        Value::String(_) | Value::Number(_) if !keeps_type => format!("String({expression})"),
        _ => expression.to_owned(),
    };
    let left = comparable("it");
    let right = comparable(&expected);

    match assertion.op {
        Op::Eq => format!("pm.expect({left}).to.eql({right})"),
        Op::Ne => format!("pm.expect({left}).to.not.eql({right})"),
        Op::Lt if keeps_type => format!("pm.expect(Number(it)).to.be.below({expected})"),
        Op::Gt if keeps_type => format!("pm.expect(Number(it)).to.be.above({expected})"),
        Op::Lt => format!("pm.expect(Number(it)).to.be.below(Number({expected}))"),
        Op::Gt => format!("pm.expect(Number(it)).to.be.above(Number({expected}))"),
        Op::Contains if assertion.from == Source::Json && value.is_string() => {
            let keys_or_items = r#"require("lodash").isPlainObject(it) ? Object.keys(it) : it"#;
            format!("pm.expect({keys_or_items}).to.deep.include({expected})")
        }
        Op::Contains => format!("pm.expect(it).to.deep.include({expected})"),
        Op::Matches => format!("pm.expect(String(it)).to.match(new RegExp({expected}))"),
        Op::Exists => {
            let should_exist = *value != false;
            format!("pm.expect(it !== undefined).to.be.{should_exist}")
        }
        Op::Type if value == "integer" => "pm.expect(Number.isInteger(it)).to.be.true".to_owned(),
        Op::Type => format!("pm.expect(it).to.be.a({expected})"),
        Op::Schema => {
            let data = match assertion.from {
                Source::Body => "JSON.parse(it)",
                _ => "it",
            };
            let is_valid = format!(r#"new (require("ajv"))().validate({expected}, {data})"#);
            format!("pm.expect({is_valid}).to.be.true")
        }
    }
}
