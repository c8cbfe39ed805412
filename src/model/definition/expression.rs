//! Where a capture or an assertion looks in a response, and the expressions that it looks with.

use regex::Regex;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{json_path, xml_path};
use crate::model::{Error, limits};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// `expr` is a JSONPath (RFC 9535).
    Json,
    /// `expr` is an XPath 1.0. It gives the text of its first match.
    Xml,
    /// `expr` is a header's name.
    Header,
    /// `expr` is a regular expression over the body; its first group is taken.
    Regex,
    Status,
    /// In assertions only.
    Body,
    /// In assertions only.
    DurationMs,
}

/// Why an expression cannot be used. The text follows the name of the expression in a sentence,
/// and does not quote it, because a resolved expression may hold a secret.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ExpressionError {
    #[error(
        "is over {bytes} bytes, nests more than 8 deep or has more than three `..`",
        bytes = limits::EXPRESSION
    )]
    PathTooComplex,
    #[error("is not a JSONPath such as $.items[0].id: see character {character}")]
    InvalidPath { character: usize },
    #[error("is over {bytes} bytes", bytes = limits::EXPRESSION)]
    TooLong,
    #[error("is not an XPath such as /order/item[1]/@id")]
    InvalidXmlPath,
    #[error("is not a valid regular expression: {cause}")]
    InvalidPattern { cause: String },
    #[error("is not a header's name")]
    InvalidHeaderName,
}

impl ExpressionError {
    /// The refusal of an input that has the expression in `field`.
    pub(super) fn in_field(self, field: &str) -> Error {
        Error::Invalid(format!("`{field}` {self}."))
    }
}

impl Source {
    /// Whether it parses the whole body.
    pub fn is_document(self) -> bool {
        matches!(self, Self::Json | Self::Xml)
    }

    pub(super) fn check(self, expr: &str) -> Result<(), ExpressionError> {
        match self {
            Self::Json => {
                json_path::parse(expr)?;
            }
            Self::Xml => xml_path::check(expr)?,
            Self::Regex => {
                pattern(expr)?;
            }
            Self::Header => {
                if http::HeaderName::try_from(expr.trim()).is_err() {
                    return Err(ExpressionError::InvalidHeaderName);
                }
            }
            Self::Status | Self::Body | Self::DurationMs => {}
        }
        Ok(())
    }
}

pub fn pattern(expr: &str) -> Result<Regex, ExpressionError> {
    if expr.len() > limits::EXPRESSION {
        return Err(ExpressionError::TooLong);
    }

    Regex::new(expr).map_err(|error| {
        // The lines before the last one repeat the pattern.
        let report = error.to_string();
        let last_line = report.lines().last().unwrap_or_default();
        ExpressionError::InvalidPattern {
            cause: last_line.replace("error: ", ""),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_pattern_is_explained_without_being_quoted() {
        assert_eq!(
            pattern("(fake-secret").unwrap_err().to_string(),
            "is not a valid regular expression: unclosed group"
        );
    }
}
