//! Captures and assertions as lines of a test script, since Postman has nothing else for them.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::model::{Assertion, Capture, Op, Request, Source, json, template};

/// The request's own script after the send, with its captures and assertions before it.
pub fn script(request: &Request) -> String {
    let mut lines: Vec<_> = request
        .captures
        .iter()
        .map(capture)
        .chain(request.assertions.iter().map(assertion))
        .collect();
    lines.extend(Some(request.scripts.post.clone()).filter(|own| !own.is_empty()));
    lines.join("\n")
}

fn capture(capture: &Capture) -> String {
    let name = json::text(&capture.name);
    match subject(capture.from, &capture.expr) {
        Some(subject) => format!(
            "try {{ const it = {subject}; if (it !== undefined) pm.environment.set({name}, it); }} catch (error) {{ console.warn(error); }}"
        ),
        None => format!(
            "console.warn({});",
            json::text(&format!(
                "The capture of {} was not exported.",
                capture.name
            ))
        ),
    }
}

fn assertion(assertion: &Assertion) -> String {
    let name = json::text(&assertion.name());
    match subject(assertion.from, &assertion.expr).map(|subject| check(&subject, assertion)) {
        Some(check) => format!("pm.test({name}, () => {{ {check}; }});"),
        None => format!("pm.test.skip({name}); // Its JSONPath was not exported."),
    }
}

/// A JavaScript expression for what is taken from the response. Of JSONPath it knows only members and indices.
fn subject(from: Source, expr: &str) -> Option<String> {
    static SIMPLE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\$(\.\w+|\[\d+\]|\['[\w .-]*'\])*$").expect("a valid pattern")
    });
    let expr = expr.trim_matches(|c: char| from != Source::Regex && c.is_whitespace());
    Some(match from {
        Source::Json if expr == "$" => "pm.response.json()".into(),
        Source::Json if SIMPLE.is_match(expr) => {
            format!(
                "require(\"lodash\").get(pm.response.json(), {})",
                json::text(&expr[1..].trim_start_matches('.'))
            )
        }
        Source::Json => return None,
        Source::Header => format!("pm.response.headers.get({})", string(expr)),
        Source::Regex => format!(
            "(pm.response.text().match({}) || []).slice(0, 2).pop()",
            string(expr)
        ),
        Source::Status => "pm.response.code".into(),
        Source::Body => "pm.response.text()".into(),
        Source::DurationMs => "pm.response.responseTime".into(),
    })
}

fn string(text: &str) -> String {
    let quoted = json::text(&text);
    if template::has_placeholder(text) {
        format!("pm.variables.replaceIn({quoted})")
    } else {
        quoted
    }
}

fn check(subject: &str, Assertion { op, value, .. }: &Assertion) -> String {
    let want = value.as_str().map_or_else(|| value.to_string(), string);
    // A header is text and so is a variable, while either may be compared with a number.
    let (got, wanted) = match value {
        Value::String(_) | Value::Number(_) => {
            (format!("String({subject})"), format!("String({want})"))
        }
        _ => (subject.into(), want.clone()),
    };
    match op {
        Op::Eq => format!("pm.expect({got}).to.eql({wanted})"),
        Op::Ne => format!("pm.expect({got}).to.not.eql({wanted})"),
        Op::Lt => format!("pm.expect(Number({subject})).to.be.below(Number({want}))"),
        Op::Gt => format!("pm.expect(Number({subject})).to.be.above(Number({want}))"),
        Op::Contains => format!("pm.expect({subject}).to.deep.include({want})"),
        Op::Matches => format!("pm.expect(String({subject})).to.match(new RegExp({want}))"),
        Op::Exists => format!(
            "pm.expect({subject} !== undefined).to.be.{}",
            *value != false
        ),
        Op::Type if value == "integer" => {
            format!("pm.expect(Number.isInteger({subject})).to.be.true")
        }
        Op::Type => format!("pm.expect({subject}).to.be.a({want})"),
        Op::Schema => format!(
            "const it = {subject}; pm.expect(new (require(\"ajv\"))().validate({want}, {})).to.be.true",
            if subject == "pm.response.text()" {
                "JSON.parse(it)"
            } else {
                "it"
            }
        ),
    }
}
