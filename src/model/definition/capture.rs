//! Taking a value from a response.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::model::{Error, Result, Source, json_path, require};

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

/// A lifetime as a number or as the text of one, which is how some token services give it.
pub fn seconds(value: &Value) -> Option<chrono::Duration> {
    let seconds = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    (seconds >= 0.0).then(|| chrono::Duration::milliseconds((seconds.min(3e9) * 1e3) as i64))
}
