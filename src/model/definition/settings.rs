//! How a request is sent.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::input::SettingsFields;
use crate::model::{Result, json, limits, require};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", from = "SettingsFields")]
#[schema(as = SavedSettings)]
pub struct Settings {
    /// For the whole exchange, redirects and the body included. While a caller follows the events,
    /// it is the longest silence after the head.
    pub timeout_ms: u32,
    pub follow_redirects: bool,
    pub max_redirects: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub redirect_method: RedirectMethod,
    /// The hop after a redirect names the one before it in `Referer`, as Postman's does.
    #[serde(skip_serializing_if = "is_default")]
    pub referer_on_redirect: bool,
    pub verify_tls: bool,
    /// Whether the cookie jar is read and written.
    pub use_cookies: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub http_version: HttpVersion,
    /// Ends a stream, as completed, after this many messages in.
    #[serde(skip_serializing_if = "is_default")]
    pub close_after: Option<u32>,
    /// The request came from Postman. An execution warns wherever newman would do otherwise, and a
    /// run reads the numbers of a CSV file as newman does.
    #[serde(skip_serializing_if = "is_default")]
    pub like_postman: bool,
}

/// What a 301, 302 or 303 does to the method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum RedirectMethod {
    /// A 303 leads to GET. A 301 or 302 does so only after POST, and so repeats a DELETE.
    #[default]
    Browser,
    /// All three lead to GET.
    Get,
    /// The method and the body are kept.
    Keep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub enum HttpVersion {
    /// HTTP/2 where TLS offers it and the headers allow it.
    #[default]
    #[serde(rename = "auto")]
    Auto,
    #[serde(rename = "1.1")]
    Http1,
    #[serde(rename = "2")]
    Http2,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            timeout_ms: 30_000,
            follow_redirects: true,
            max_redirects: 10,
            redirect_method: RedirectMethod::Browser,
            verify_tls: true,
            use_cookies: true,
            http_version: HttpVersion::Auto,
            close_after: None,
            referer_on_redirect: false,
            like_postman: false,
        }
    }
}

impl Settings {
    /// Gives the input of a new request the safe choice, unless it has made its own. A request that
    /// is stored without one keeps the older behaviour.
    pub fn choose_redirect_method(request: &mut json::Object) {
        let settings = request.entry("settings").or_insert_with(|| json!({}));
        if let Some(fields) = settings.as_object_mut() {
            fields
                .entry("redirectMethod")
                .or_insert(json!(RedirectMethod::Get));
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        require!(
            (1..=limits::TIMEOUT_MS).contains(&self.timeout_ms),
            "`settings.timeoutMs` must be from 1 to {}.",
            limits::TIMEOUT_MS
        );
        require!(
            self.max_redirects <= limits::REDIRECTS,
            "`settings.maxRedirects` is over {}.",
            limits::REDIRECTS
        );
        if let Some(count) = self.close_after {
            require!(
                (1..=limits::MESSAGES).contains(&(count as usize)),
                "`settings.closeAfter` must be from 1 to {}.",
                limits::MESSAGES
            );
        }
        Ok(())
    }
}

/// A default is left out, so that an export which does not use it opens in an older version too.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
