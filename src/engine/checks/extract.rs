//! Reads a value out of a response, for a capture or an assertion.

use serde_json::Value;

use super::subject::Subject;
use crate::model::{ExpressionError, Source, json_path, pattern, xml_path};

/// Each message finishes the sentence "Found nothing: …".
#[derive(Debug, thiserror::Error)]
pub enum ExtractError {
    /// A path or pattern that holds a placeholder cannot be checked until it is used.
    #[error(transparent)]
    InvalidExpression(#[from] ExpressionError),
    #[error("the response has no such header")]
    NoSuchHeader,
    #[error("the pattern does not match the body")]
    PatternDoesNotMatch,
    #[error("the pattern's first group took no part")]
    GroupTookNoPart,
    #[error("the body is not JSON")]
    BodyIsNotJson,
    #[error("the body is not XML")]
    BodyIsNotXml,
    #[error("nothing in the body is at that path")]
    NothingAtPath,
}

/// The value at `expr`. One match of a JSONPath gives its value, and several give an array.
pub fn extract(from: Source, expr: &str, response: &Subject) -> Result<Value, ExtractError> {
    match from {
        Source::Status => Ok(response.status.into()),
        Source::Body => Ok(response.body.as_ref().into()),
        Source::DurationMs => Ok(response.duration_ms.into()),
        Source::Header => extract_header(expr, response),
        Source::Regex => extract_pattern(expr, response),
        Source::Json => extract_json(expr, response),
        Source::Xml => extract_xml(expr, response),
    }
}

/// A string as it is, and anything else as JSON with its digits intact.
pub fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

fn extract_header(name: &str, response: &Subject) -> Result<Value, ExtractError> {
    match response.header(name.trim()) {
        Some(value) => Ok(value.into()),
        None => Err(ExtractError::NoSuchHeader),
    }
}

/// The pattern's first group, or the whole match if it has no group.
fn extract_pattern(expr: &str, response: &Subject) -> Result<Value, ExtractError> {
    let regex = pattern(expr)?;
    let Some(groups) = regex.captures(&response.body) else {
        return Err(ExtractError::PatternDoesNotMatch);
    };

    let wanted_group = if groups.len() > 1 { 1 } else { 0 };
    match groups.get(wanted_group) {
        Some(group) => Ok(group.as_str().into()),
        None => Err(ExtractError::GroupTookNoPart),
    }
}

fn extract_xml(expr: &str, response: &Subject) -> Result<Value, ExtractError> {
    let document = uppsala::parse(&response.body).map_err(|_| ExtractError::BodyIsNotXml)?;
    let text = xml_path::first_match(expr, document)?;
    text.map(Value::from).ok_or(ExtractError::NothingAtPath)
}

fn extract_json(expr: &str, response: &Subject) -> Result<Value, ExtractError> {
    let mut matches = json_matches(expr, response)?;
    match matches.len() {
        0 => Err(ExtractError::NothingAtPath),
        1 => Ok(matches.remove(0)),
        _ => Ok(Value::Array(matches)),
    }
}

/// All that a JSONPath matches in the body.
pub fn json_matches(expr: &str, response: &Subject) -> Result<Vec<Value>, ExtractError> {
    let path = json_path::parse(expr)?;
    let body = response.json().ok_or(ExtractError::BodyIsNotJson)?;
    Ok(path.query(body).into_iter().cloned().collect())
}
