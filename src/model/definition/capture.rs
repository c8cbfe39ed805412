//! Taking a value from a response.

use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json_path::JsonPath;
use utoipa::ToSchema;

use crate::model::{Error, Result, limits, require};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// `expr` is a JSONPath (RFC 9535).
    Json,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Capture {
    pub name: String,
    pub from: Source,
    #[serde(default)]
    pub expr: String,
    #[serde(default)]
    pub secret: bool,
    /// Seconds, or a JSONPath to them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_in: Option<Value>,
    /// When another request needs the name and it is missing or expired, this request is executed first.
    #[serde(default)]
    pub auto: bool,
}

impl Capture {
    pub(in crate::model) fn check(&self, field: &str) -> Result<()> {
        self.from
            .check(&self.expr)
            .map_err(|cause| Error::Invalid(format!("`{field}.expr` {cause}.")))?;
        require!(
            !matches!(self.from, Source::Body | Source::DurationMs),
            "`{field}.from` must be json, header, regex or status."
        );
        let valid = match &self.expires_in {
            Some(Value::String(path)) if path.starts_with('$') => json_path(path).is_ok(),
            other => other.as_ref().is_none_or(|value| seconds(value).is_some()),
        };
        require!(
            valid,
            "`{field}.expiresIn` must be a number of seconds or a JSONPath."
        );
        Ok(())
    }
}

impl Source {
    pub(in crate::model) fn check(self, expr: &str) -> Result<(), String> {
        match self {
            Self::Json => json_path(expr).map(drop),
            Self::Regex => pattern(expr).map(drop),
            Self::Header if http::HeaderName::try_from(expr.trim()).is_err() => {
                Err("is not a header's name".into())
            }
            _ => Ok(()),
        }
    }
}

/// A lifetime as a number or as the text of one, which is how some token services give it.
pub fn seconds(value: &Value) -> Option<chrono::Duration> {
    let seconds = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    (seconds >= 0.0).then(|| chrono::Duration::milliseconds((seconds.min(3e9) * 1e3) as i64))
}

/// Errors here and in [`pattern`] finish the sentence "The expression…" and do not quote it.
pub fn json_path(expr: &str) -> Result<JsonPath, String> {
    // The parser recurses, and each `..` multiplies the matches.
    let depth = expr.bytes().scan(0, |depth: &mut i32, byte| {
        *depth += i32::from(b"([".contains(&byte)) - i32::from(b")]".contains(&byte));
        Some(*depth)
    });
    if expr.len() > limits::EXPRESSION || depth.max() > Some(8) || expr.matches("..").count() > 3 {
        return Err(format!(
            "is over {} bytes, nests more than 8 deep or has more than three `..`",
            limits::EXPRESSION
        ));
    }
    JsonPath::parse(expr.trim()).map_err(|error| {
        format!(
            "is not a JSONPath such as $.items[0].id: see character {}",
            error.position() + 1
        )
    })
}

pub fn pattern(expr: &str) -> Result<Regex, String> {
    if expr.len() > limits::EXPRESSION {
        return Err(format!("is over {} bytes", limits::EXPRESSION));
    }
    RegexBuilder::new(expr).build().map_err(|error| {
        // The lines before the last one repeat the pattern.
        let cause = error
            .to_string()
            .lines()
            .last()
            .unwrap_or_default()
            .replace("error: ", "");
        format!("is not a valid regular expression: {cause}")
    })
}
