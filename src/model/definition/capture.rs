//! Taking a value from a response.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::input::CaptureFields;
use crate::model::{Result, Source, json_path, require};

/// About 95 years. A longer lifetime could overflow a date.
const LONGEST_LIFETIME_SECONDS: f64 = 3e9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", from = "CaptureFields")]
#[schema(as = SavedCapture)]
pub struct Capture {
    pub name: String,
    pub from: Source,
    pub expr: String,
    pub secret: bool,
    /// Nobody chose `secret`: the name decided it. Such an output is masked, but not bound.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret_by_name: bool,
    /// Seconds, or a JSONPath to them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires_in: Option<Value>,
    /// When another request needs the name and it is missing or expired, this request is executed
    /// first.
    pub auto: bool,
}

impl Capture {
    /// `field` is where the capture stands in the input, such as `captures[0]`.
    pub(super) fn check(&self, field: &str) -> Result<()> {
        if let Err(error) = self.from.check(&self.expr) {
            return Err(error.in_field(&format!("{field}.expr")));
        }
        require!(
            !matches!(self.from, Source::Body | Source::DurationMs),
            "`{field}.from` must be json, xml, header, regex or status."
        );
        require!(
            self.expires_in.as_ref().is_none_or(is_lifetime),
            "`{field}.expiresIn` must be a number of seconds or a JSONPath."
        );
        Ok(())
    }
}

fn is_lifetime(value: &Value) -> bool {
    match value {
        Value::String(path) if path.starts_with('$') => json_path::parse(path).is_ok(),
        other => seconds(other).is_some(),
    }
}

/// A lifetime as a number or as the text of one, which is how some token services give it.
pub fn seconds(value: &Value) -> Option<chrono::Duration> {
    let seconds: f64 = match value {
        Value::String(text) => text.trim().parse().ok()?,
        other => other.as_f64()?,
    };
    if seconds.is_nan() || seconds < 0.0 {
        return None;
    }

    let milliseconds = seconds.min(LONGEST_LIFETIME_SECONDS) * 1000.0;
    Some(chrono::Duration::milliseconds(milliseconds as i64))
}
