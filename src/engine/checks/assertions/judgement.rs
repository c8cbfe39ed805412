//! Decides whether an assertion holds.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    compare,
    expected::{Expected, TypedAs},
    failure::{Failure, Relation},
    schema,
};
use crate::{
    engine::checks::{
        extract::{ExtractError, as_text, extract, json_matches},
        subject::Subject,
    },
    model::{Op, Source, json_path, pattern},
};

/// All of an assertion that its result depends on, as plain text.
#[derive(Serialize, Deserialize)]
pub struct Judgement<'a> {
    pub from: Source,
    pub op: Op,
    pub expr: Cow<'a, str>,
    pub(super) expected: Cow<'a, str>,
    /// With its secrets masked.
    pub(super) expected_as_shown: String,
    pub(super) typed_as: TypedAs,
}

impl Judgement<'_> {
    /// A message quotes the response whole, because it must be masked before it is cut short.
    pub fn judge(&self, response: &Subject) -> Result<(), Failure> {
        let expected = Expected::new(&self.expected, self.typed_as, self.from);
        let found = self.find(response);

        match self.op {
            Op::Exists => check_presence(found, &expected, response),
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
    fn find(&self, response: &Subject) -> Result<Value, ExtractError> {
        let expr = &self.expr;
        if self.from != Source::Json || !json_path::can_match_many(expr) {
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
        let mut shown = self.expected_as_shown.clone();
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

fn check_presence(
    found: Result<Value, ExtractError>,
    expected: &Expected,
    response: &Subject,
) -> Result<(), Failure> {
    // In a body that cannot be read, nothing shows that the value is not there.
    let is_unreadable =
        matches!(found, Err(ExtractError::BodyIsNotJson)) && !response.body.is_empty();
    if !expected.asks_for_absence() || is_unreadable {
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
