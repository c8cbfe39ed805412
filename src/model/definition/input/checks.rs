//! The input forms of captures and assertions.

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::model::{Assertion, Capture, Op, Source, credentials};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = Capture)]
pub(in crate::model::definition) struct CaptureFields {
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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Assertion)]
pub(in crate::model::definition) struct AssertionFields {
    from: Source,
    #[serde(default)]
    expr: String,
    op: Op,
    /// Any JSON. Its strings may hold placeholders.
    #[serde(default)]
    value: Value,
}

impl From<AssertionFields> for Assertion {
    fn from(fields: AssertionFields) -> Self {
        Self {
            from: fields.from,
            expr: fields.expr,
            op: fields.op,
            value: fields.value,
        }
    }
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
