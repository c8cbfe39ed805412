//! Reads what a token endpoint answers (RFC 6749, sections 5.1 and 5.2).

use chrono::Duration;
use serde_json::Value;
use zeroize::Zeroizing;

use crate::{
    engine::http::Response,
    model::{json, seconds},
};

/// A token is renewed a tenth of its lifetime early, so that it does not expire on the way.
const LONGEST_HEAD_START: Duration = Duration::seconds(30);

pub struct TokenReply {
    pub access_token: Option<Zeroizing<String>>,
    pub refresh_token: Option<Zeroizing<String>>,
    pub id_token: Option<Zeroizing<String>>,
    /// How long the access token is used. `None` if the reply does not say.
    pub usable_for: Option<Duration>,
    /// The error's code and description, joined. Empty if there is none.
    pub error: String,
}

impl TokenReply {
    pub fn read(response: &Response) -> Self {
        let fields = fields(response);
        let text = |name: &str| fields.get(name)?.as_str().filter(|text| !text.is_empty());
        let token = |name: &str| text(name).map(|token| Zeroizing::new(token.to_owned()));

        let lifetime = fields.get("expires_in").and_then(seconds);
        let error: Vec<_> = ["error", "error_description"]
            .into_iter()
            .filter_map(text)
            .collect();
        Self {
            access_token: token("access_token"),
            refresh_token: token("refresh_token"),
            id_token: token("id_token"),
            usable_for: lifetime.map(|lifetime| lifetime - (lifetime / 10).min(LONGEST_HEAD_START)),
            error: error.join(": "),
        }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Zeroizing<String>> {
        [&self.access_token, &self.refresh_token, &self.id_token]
            .into_iter()
            .flatten()
    }
}

/// The standard asks for JSON, but some providers answer with a form, and label it as they like.
fn fields(response: &Response) -> json::Object {
    if let Some(Value::Object(fields)) = response.json() {
        return fields;
    }
    url::form_urlencoded::parse(response.body.visible().trim_ascii())
        .map(|(name, value)| (name.into_owned(), Value::from(value)))
        .collect()
}
