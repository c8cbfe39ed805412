//! Assertions that need no code.

mod compare;
mod expected;
mod failure;
mod path;
mod schema;

use serde_json::Value;

use self::{
    expected::{Expected, Written},
    failure::{Failure, Relation},
};
use super::extract::{ExtractError, as_text, extract, json_matches};
use crate::{
    engine::{
        http::Response,
        parts::forbid_bound,
        redact::View,
        variables::{Context, Expansion, Place, Resolved},
    },
    model::{Assertion, Op, Source, TestResult, pattern},
};

/// An assertion with its placeholders filled in, which happens before the send.
pub struct Check {
    name: String,
    from: Source,
    op: Op,
    expr: Resolved,
    expected: Resolved,
    written: Written,
}

impl Check {
    pub fn expand(assertions: &[Assertion], expansion: &mut Expansion) -> Vec<Self> {
        expansion.enter(Place::Assertions);

        let mut checks = Vec::with_capacity(assertions.len());
        for assertion in assertions {
            let check = Self::expand_one(assertion, expansion);
            for text in check.texts() {
                forbid_bound(text, "an assertion", &mut expansion.findings);
            }
            checks.push(check);
        }
        checks
    }

    fn expand_one(assertion: &Assertion, expansion: &mut Expansion) -> Self {
        let expected = match &assertion.value {
            Value::String(text) => expansion.text(text),
            json => expansion.text_in(&json.to_string(), Context::Json),
        };
        Self {
            name: assertion.name(),
            from: assertion.from,
            op: assertion.op,
            expr: expansion.text(&assertion.expr),
            expected,
            written: Written::of(&assertion.value),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Resolved> {
        [&self.expr, &self.expected].into_iter()
    }

    /// A message quotes the response whole, because it must be masked before it is cut short.
    pub fn run(&self, response: &Response) -> TestResult {
        let failure = self.judge(response).err();
        TestResult {
            name: self.name.clone(),
            passed: failure.is_none(),
            message: failure.map(|failure| failure.to_string()),
        }
    }

    fn judge(&self, response: &Response) -> Result<(), Failure> {
        let expected = Expected::new(self.expected.expose(), self.written, self.from);
        let found = self.find(response);

        match self.op {
            Op::Exists => check_presence(found, &expected),
            Op::Schema => schema::validate(&found?, expected.text),
            Op::Eq => self.require(Relation::Equal, &found?, &expected),
            Op::Ne => self.require(Relation::NotEqual, &found?, &expected),
            Op::Lt => self.require(Relation::Less, &found?, &expected),
            Op::Gt => self.require(Relation::Greater, &found?, &expected),
            Op::Type => self.require(Relation::OfType, &found?, &expected),
            Op::Matches => self.require(Relation::Match, &found?, &expected),
            Op::Contains => {
                let actual = found?;
                self.require(expected.containment_in(&actual), &actual, &expected)
            }
        }
    }

    /// A JSONPath that can match many always gives an array, so that what an assertion means does
    /// not depend on how many items a response happens to have.
    fn find(&self, response: &Response) -> Result<Value, ExtractError> {
        let expr = self.expr.expose();
        if self.from != Source::Json || !path::can_match_many(expr) {
            return extract(self.from, expr, response);
        }

        let matches = json_matches(expr, response)?;
        // An empty array exists and differs from nearly anything, so these two would pass on a
        // mistyped path.
        let needs_a_match = matches!(self.op, Op::Exists | Op::Ne);
        if matches.is_empty() && needs_a_match {
            return Err(ExtractError::NothingAtPath);
        }
        Ok(Value::Array(matches))
    }

    fn require(
        &self,
        relation: Relation,
        actual: &Value,
        expected: &Expected,
    ) -> Result<(), Failure> {
        if holds(relation, actual, expected)? {
            return Ok(());
        }

        let actual = match self.from {
            Source::Body => "the body".to_owned(),
            _ => actual.to_string(),
        };
        let mut shown = self.expected.masked(View::Stored);
        if expected.is_text_that_spells_json() {
            shown = format!("the text \"{shown}\"");
        }
        Err(Failure::Mismatch {
            actual,
            relation,
            expected: shown,
        })
    }
}

fn check_presence(found: Result<Value, ExtractError>, expected: &Expected) -> Result<(), Failure> {
    if !expected.asks_for_absence() {
        found?;
    } else if found.is_ok() {
        return Err(Failure::UnexpectedValue);
    }
    Ok(())
}

fn holds(relation: Relation, actual: &Value, expected: &Expected) -> Result<bool, Failure> {
    Ok(match relation {
        Relation::Equal => expected.equals(actual),
        Relation::NotEqual => !expected.equals(actual),
        Relation::Less => expected.order_of(actual)?.is_lt(),
        Relation::Greater => expected.order_of(actual)?.is_gt(),
        Relation::OfType => compare::has_type(actual, expected.text),
        Relation::Match => matches_pattern(actual, expected.text)?,
        Relation::Contain | Relation::HaveKey => expected.is_contained_in(actual),
    })
}

fn matches_pattern(actual: &Value, expression: &str) -> Result<bool, Failure> {
    let regex = pattern(expression).map_err(Failure::InvalidPattern)?;
    Ok(regex.is_match(&as_text(actual.clone())))
}
