//! `protocolProfileBehavior`: settings that an item inherits from the folders around it.

use serde_json::Value;

use super::context::ItemContext;
use crate::{
    formats::{
        draft::quotable,
        lenient::{entries, is_set, text},
    },
    model::{HttpVersion, RedirectMethod, Settings},
};

/// The headers that hushpost sends unless a row of the same name replaces them.
const DEFAULT_HEADERS: [&str; 4] = ["user-agent", "accept", "accept-encoding", "host"];

#[derive(Clone, Copy)]
pub struct Behavior {
    pub settings: Settings,
    /// A body is sent even with a method such as GET.
    pub keeps_body: bool,
    pub omits_content_type: bool,
}

impl Default for Behavior {
    fn default() -> Self {
        Self {
            settings: Settings {
                redirect_method: RedirectMethod::Get,
                referer_on_redirect: true,
                like_postman: true,
                ..Settings::default()
            },
            keeps_body: false,
            omits_content_type: false,
        }
    }
}

impl Behavior {
    /// This behavior, with what the collection, folder or request `owner` sets for itself.
    pub fn overridden_by(mut self, owner: &Value, context: &mut ItemContext) -> Self {
        for (key, value) in entries(&owner["protocolProfileBehavior"]) {
            if !value.is_null() {
                self.set(key, value, context);
            }
        }
        self
    }

    fn set(&mut self, key: &str, value: &Value, context: &mut ItemContext) {
        let is_on = is_set(value);
        match key {
            "disableBodyPruning" => self.keeps_body = is_on,
            "followRedirects" => self.settings.follow_redirects = is_on,
            "strictSSL" => self.settings.verify_tls = is_on,
            "disableCookies" => self.settings.use_cookies = !is_on,
            "maxRedirects" => match redirect_count(value) {
                Some(count) => self.settings.max_redirects = count,
                None => context.warn("the setting `maxRedirects` is no number, and is left out."),
            },
            "disabledSystemHeaders" => self.disable_headers(value, context),
            "followOriginalHttpMethod" => {
                self.settings.redirect_method = if is_on {
                    RedirectMethod::Keep
                } else {
                    RedirectMethod::Get
                };
            }
            "protocolVersion" if let Some(version) = http_version(value) => {
                self.settings.http_version = version;
            }
            "removeRefererHeaderOnRedirect" => self.settings.referer_on_redirect = !is_on,
            _ if is_on => context.warn(format!("the setting `{}` is left out.", quotable(key))),
            _ => {}
        }
    }

    fn disable_headers(&mut self, disabled: &Value, context: &mut ItemContext) {
        self.omits_content_type = disabled["content-type"] == true;

        if DEFAULT_HEADERS.iter().any(|name| disabled[name] == true) {
            context.warn(
                "default headers cannot be turned off. A header of the same name replaces one.",
            );
        }
    }
}

fn http_version(value: &Value) -> Option<HttpVersion> {
    match value.as_str()? {
        "http1" => Some(HttpVersion::Http1),
        "http2" => Some(HttpVersion::Http2),
        "auto" => Some(HttpVersion::Auto),
        _ => None,
    }
}

/// Reads `3`, `3.0` or `"3"`. A count that is too large becomes the largest that fits.
fn redirect_count(value: &Value) -> Option<u8> {
    let count: f64 = text(value).trim().parse().ok()?;
    (count >= 0.0).then_some(count as u8)
}
