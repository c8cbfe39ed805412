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
    let save =
        format!("const it = {subject}; if (it !== undefined) pm.environment.set({name}, it);");
    format!("try {{ {save} }} catch (error) {{ console.warn(error); }}")
}

fn assertion_line(assertion: &Assertion) -> String {
    let name = json::text(&assertion.name());
    let Some(subject) = subject(assertion.from, &assertion.expr) else {
        return format!("pm.test.skip({name}); // Its path was not exported.");
    };

    let expectation = expectation(&subject, assertion);
    format!("pm.test({name}, () => {{ {expectation}; }});")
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
    if !MEMBERS_AND_INDICES.is_match(path) {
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

/// The statement that throws unless the assertion holds.
fn expectation(subject: &str, assertion: &Assertion) -> String {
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
    let left = comparable(subject);
    let right = comparable(&expected);

    match assertion.op {
        Op::Eq => format!("pm.expect({left}).to.eql({right})"),
        Op::Ne => format!("pm.expect({left}).to.not.eql({right})"),
        Op::Lt if keeps_type => format!("pm.expect(Number({subject})).to.be.below({expected})"),
        Op::Gt if keeps_type => format!("pm.expect(Number({subject})).to.be.above({expected})"),
        Op::Lt => format!("pm.expect(Number({subject})).to.be.below(Number({expected}))"),
        Op::Gt => format!("pm.expect(Number({subject})).to.be.above(Number({expected}))"),
        Op::Contains => format!("pm.expect({subject}).to.deep.include({expected})"),
        Op::Matches => format!("pm.expect(String({subject})).to.match(new RegExp({expected}))"),
        Op::Exists => {
            let should_exist = *value != false;
            format!("pm.expect({subject} !== undefined).to.be.{should_exist}")
        }
        Op::Type if value == "integer" => {
            format!("pm.expect(Number.isInteger({subject})).to.be.true")
        }
        Op::Type => format!("pm.expect({subject}).to.be.a({expected})"),
        Op::Schema => {
            let data = match assertion.from {
                Source::Body => "JSON.parse(it)",
                _ => "it",
            };
            let is_valid = format!(r#"new (require("ajv"))().validate({expected}, {data})"#);
            format!("const it = {subject}; pm.expect({is_valid}).to.be.true")
        }
    }
}
