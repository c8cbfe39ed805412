//! The input forms of a request's rows, messages, settings and scripts.

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::model::{
    Declaration, HttpVersion, RedirectMethod, Row, SavedMessage, Scripts, Settings,
};

#[derive(Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = Row)]
pub(in crate::model::definition) struct RowFields {
    name: String,
    value: String,
    enabled: bool,
    /// `false` sends a path, query or form row as typed. Of the last two, an empty value then
    /// sends the name alone.
    encode: bool,
    description: String,
    /// Whoever may execute the request may set this.
    input: bool,
    /// An input that must have a value, saved or given.
    required: bool,
    /// The JSON Schema that a given value must fit.
    #[schema(value_type = Option<Value>)]
    schema: Option<Box<Value>>,
}

impl Default for RowFields {
    fn default() -> Self {
        let row = Row::default();
        Self {
            name: row.name,
            value: row.value,
            enabled: row.enabled,
            encode: row.encode,
            description: row.description,
            input: false,
            required: false,
            schema: None,
        }
    }
}

impl From<RowFields> for Row {
    fn from(fields: RowFields) -> Self {
        Self {
            name: fields.name,
            value: fields.value,
            enabled: fields.enabled,
            encode: fields.encode,
            description: fields.description,
            declared: Declaration {
                input: fields.input,
                required: fields.required,
                schema: fields.schema,
            },
            literal: false,
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::model::definition) struct MessageFields {
    text: String,
    enabled: bool,
}

impl Default for MessageFields {
    fn default() -> Self {
        Self {
            text: String::new(),
            enabled: true,
        }
    }
}

impl From<MessageFields> for SavedMessage {
    fn from(fields: MessageFields) -> Self {
        Self {
            text: fields.text,
            enabled: fields.enabled,
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = Settings)]
pub(in crate::model::definition) struct SettingsFields {
    /// For the whole exchange, redirects and the body included. While a caller follows the events,
    /// it is the longest silence after the head.
    timeout_ms: u32,
    follow_redirects: bool,
    max_redirects: u8,
    redirect_method: RedirectMethod,
    /// The hop after a redirect names the one before it in `Referer`, as Postman's does.
    referer_on_redirect: bool,
    verify_tls: bool,
    /// Whether the cookie jar is read and written.
    use_cookies: bool,
    http_version: HttpVersion,
    /// Ends a stream, as completed, after this many messages in.
    close_after: Option<u32>,
    /// The request came from Postman. An execution warns wherever newman would do otherwise, and a
    /// run reads the numbers of a CSV file as newman does.
    like_postman: bool,
}

impl Default for SettingsFields {
    fn default() -> Self {
        let settings = Settings::default();
        Self {
            timeout_ms: settings.timeout_ms,
            follow_redirects: settings.follow_redirects,
            max_redirects: settings.max_redirects,
            redirect_method: settings.redirect_method,
            referer_on_redirect: settings.referer_on_redirect,
            verify_tls: settings.verify_tls,
            use_cookies: settings.use_cookies,
            http_version: settings.http_version,
            close_after: settings.close_after,
            like_postman: settings.like_postman,
        }
    }
}

impl From<SettingsFields> for Settings {
    fn from(fields: SettingsFields) -> Self {
        Self {
            timeout_ms: fields.timeout_ms,
            follow_redirects: fields.follow_redirects,
            max_redirects: fields.max_redirects,
            redirect_method: fields.redirect_method,
            referer_on_redirect: fields.referer_on_redirect,
            verify_tls: fields.verify_tls,
            use_cookies: fields.use_cookies,
            http_version: fields.http_version,
            close_after: fields.close_after,
            like_postman: fields.like_postman,
        }
    }
}

/// JavaScript, with Postman's API.
#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = Scripts)]
pub(in crate::model::definition) struct ScriptsFields {
    /// Runs before names are resolved.
    pre: String,
    /// Runs after the response.
    post: String,
}

impl From<ScriptsFields> for Scripts {
    fn from(fields: ScriptsFields) -> Self {
        Self {
            pre: fields.pre,
            post: fields.post,
        }
    }
}
