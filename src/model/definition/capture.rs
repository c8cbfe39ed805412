//! Taking a value from a response.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::model::{Result, Source, credentials, json_path, require};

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

/// A capture as a caller writes it.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = Capture)]
pub(super) struct CaptureFields {
    name: String,
    from: Source,
    #[serde(default)]
    expr: String,
    /// Unless this is given, a name such as `token` or `apiKey` makes the output secret.
    secret: Option<bool>,
    /// Taken so that a saved capture can be sent back as it was read.
    #[serde(default)]
    secret_by_name: bool,
    /// Seconds, or a JSONPath to them.
    expires_in: Option<Value>,
    /// When another request needs the name and it is missing or expired, this request is executed
    /// first.
    #[serde(default)]
    auto: bool,
}

impl From<CaptureFields> for Capture {
    // Stored captures are read through here too. They always have `secret`, so they keep it.
    fn from(fields: CaptureFields) -> Self {
        let secret = match fields.secret {
            Some(chosen) => chosen,
            None => credentials::looks_like_credential(&fields.name),
        };
        let decided_by_name = fields.secret.is_none() || fields.secret_by_name;

        Self {
            name: fields.name,
            from: fields.from,
            expr: fields.expr,
            secret,
            secret_by_name: secret && decided_by_name,
            expires_in: fields.expires_in,
            auto: fields.auto,
        }
    }
}

impl Capture {
    /// `field` is where the capture stands in the input, such as `captures[0]`.
    pub(super) fn check(&self, field: &str) -> Result<()> {
        if let Err(error) = self.from.check(&self.expr) {
            return Err(error.in_field(&format!("{field}.expr")));
        }
        require!(
            !matches!(self.from, Source::Body | Source::DurationMs),
            "`{field}.from` must be json, header, regex or status."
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
        Value::String(path) if path.starts_with('$') => json_path(path).is_ok(),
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(input: Value) -> Capture {
        serde_json::from_value(input).unwrap()
    }

    #[test]
    fn the_name_of_a_credential_decides_an_absent_secret() {
        let capture = read(json!({"name": "token", "from": "status"}));

        assert!(capture.secret);
        assert!(capture.secret_by_name);
    }

    #[test]
    fn another_name_leaves_a_capture_plain() {
        let capture = read(json!({"name": "orderId", "from": "status"}));

        assert!(!capture.secret);
        assert!(!capture.secret_by_name);
    }

    #[test]
    fn a_chosen_secret_is_not_by_name() {
        let capture = read(json!({"name": "token", "from": "status", "secret": true}));

        assert!(capture.secret);
        assert!(!capture.secret_by_name);
    }

    #[test]
    fn choosing_plain_drops_secret_by_name() {
        let input =
            json!({"name": "token", "from": "status", "secret": false, "secretByName": true});
        let capture = read(input);

        assert!(!capture.secret);
        assert!(!capture.secret_by_name);
    }

    #[test]
    fn a_capture_is_read_back_as_it_was_written() {
        let capture = read(json!({"name": "token", "from": "status"}));

        assert_eq!(read(json!(capture)), capture);
    }
}
