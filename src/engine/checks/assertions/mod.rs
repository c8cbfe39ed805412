//! Assertions that need no code.

mod compare;
mod expected;
mod failure;
mod judgement;
mod schema;

use serde_json::Value;

use self::expected::TypedAs;
pub use self::judgement::Judgement;
use super::question::{Answer, Question};
use crate::{
    engine::{
        parts::forbid_bound,
        redact::View,
        variables::{Context, Expansion, Place, Resolved},
    },
    model::{Assertion, Op, Source, TestResult},
};

/// An assertion with its placeholders filled in, which happens before the send.
pub struct Check {
    name: String,
    from: Source,
    op: Op,
    expr: Resolved,
    expected: Resolved,
    typed_as: TypedAs,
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
            typed_as: TypedAs::of(&assertion.value),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Resolved> {
        [&self.expr, &self.expected].into_iter()
    }

    pub(super) fn question(&self) -> Question<'_> {
        Question::Assertion(Judgement {
            from: self.from,
            op: self.op,
            expr: self.expr.expose().into(),
            expected: self.expected.expose().into(),
            expected_as_shown: self.expected.masked(View::Stored),
            typed_as: self.typed_as,
        })
    }

    pub(super) fn result(&self, answer: Answer) -> TestResult {
        let passed = matches!(answer, Answer::Passed);
        let message = match answer {
            Answer::Failed(message) => Some(message),
            Answer::Unanswered(cause) => Some(format!("The assertion {cause}.")),
            Answer::Passed | Answer::Captured(_) | Answer::Selected(_) => None,
        };
        TestResult {
            name: self.name.clone(),
            passed,
            message,
        }
    }
}
