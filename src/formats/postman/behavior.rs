//! `protocolProfileBehavior`: settings that an item inherits from the folders around it.

use serde_json::Value;

use super::Here;
use crate::{
    formats::{document::is_set, draft::place},
    model::Settings,
};

#[derive(Clone, Copy, Default)]
pub struct Behavior {
    pub settings: Settings,
    pub keeps_body: bool,
    pub omits_content_type: bool,
}

impl Behavior {
    pub fn within(mut self, given: &Value, here: &mut Here) -> Self {
        for (key, value) in given
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !value.is_null())
        {
            let on = is_set(value);
            match key.as_str() {
                "disableBodyPruning" => self.keeps_body = on,
                "followRedirects" => self.settings.follow_redirects = on,
                "strictSSL" => self.settings.verify_tls = on,
                "disableCookies" => self.settings.use_cookies = !on,
                "maxRedirects" if value.is_u64() => {
                    self.settings.max_redirects = value
                        .as_u64()
                        .and_then(|it| it.try_into().ok())
                        .unwrap_or(u8::MAX);
                }
                "disabledSystemHeaders" => {
                    self.omits_content_type = value["content-type"] == true;
                    if ["user-agent", "accept", "accept-encoding", "host"]
                        .iter()
                        .any(|name| value[name] == true)
                    {
                        here.lose("default headers cannot be turned off. A header of the same name replaces one.");
                    }
                }
                // What happens here anyway.
                "removeRefererHeaderOnRedirect" => {}
                "protocolVersion" if value == "auto" => {}
                _ if on => here.lose(format!("the setting `{}` is left out.", place("", key))),
                _ => {}
            }
        }
        self
    }
}
