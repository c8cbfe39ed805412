//! Assertions that need no code.

mod compare;
mod expected;
mod failure;
mod schema;

use std::cmp::Ordering;

use serde_json::Value;

use self::{
    expected::{Expected, Written},
    failure::{Failure, Relation},
};
use super::{
    bound,
    extract::{ExtractError, as_text, extract},
    resolve::{Context, Expansion, Resolved, View},
    response::Response,
};
use crate::model::{Assertion, Op, Source, TestResult, pattern};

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
        expansion.place = "assertions";

        let mut checks = Vec::with_capacity(assertions.len());
        for assertion in assertions {
            let check = Self::expand_one(assertion, expansion);
            for text in check.texts() {
                bound::forbid(text, "an assertion", &mut expansion.findings);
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

    fn find(&self, response: &Response) -> Result<Value, ExtractError> {
        extract(self.from, self.expr.expose(), response)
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
        Err(Failure::Mismatch {
            actual,
            relation,
            expected: self.expected.masked(View::Stored),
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
        Relation::Less => order(actual, expected)?.is_lt(),
        Relation::Greater => order(actual, expected)?.is_gt(),
        Relation::OfType => compare::has_type(actual, expected.text),
        Relation::Match => matches_pattern(actual, expected.text)?,
        Relation::Contain | Relation::HaveKey => expected.is_contained_in(actual),
    })
}

fn order(actual: &Value, expected: &Expected) -> Result<Ordering, Failure> {
    let actual = as_text(actual.clone());
    compare::numbers(&actual, expected.text).ok_or(Failure::NotNumbers)
}

fn matches_pattern(actual: &Value, expression: &str) -> Result<bool, Failure> {
    let regex = pattern(expression).map_err(Failure::InvalidPattern)?;
    Ok(regex.is_match(&as_text(actual.clone())))
}
