//! Why an assertion failed, in the words that its result shows.

use std::fmt;

use crate::{engine::checks::extract::ExtractError, model::ExpressionError};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("Found nothing: {0}.")]
    FoundNothing(#[from] ExtractError),
    #[error("Expected nothing there, but found a value.")]
    UnexpectedValue,
    #[error("Expected {actual} {relation} {expected}.")]
    Mismatch {
        actual: String,
        relation: Relation,
        expected: String,
    },
    #[error("Both sides must be numbers.")]
    NotNumbers,
    #[error("The expected value is text. Write it as a number, without quotes.")]
    NumberInQuotes,
    #[error("The pattern {0}.")]
    InvalidPattern(ExpressionError),
    #[error("The schema is not JSON.")]
    SchemaIsNotJson,
    #[error("The schema cannot be used: {cause}.")]
    InvalidSchema { cause: String },
    #[error("At ${pointer}: {cause}.")]
    SchemaViolation { pointer: String, cause: String },
}

/// How what was found must stand to what is expected.
#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    Greater,
    OfType,
    Match,
    Contain,
    HaveKey,
}

impl fmt::Display for Relation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Equal => "to equal",
            Self::NotEqual => "not to equal",
            Self::Less => "to be less than",
            Self::Greater => "to be greater than",
            Self::OfType => "to be of type",
            Self::Match => "to match",
            Self::Contain => "to contain",
            Self::HaveKey => "to have the key",
        })
    }
}
