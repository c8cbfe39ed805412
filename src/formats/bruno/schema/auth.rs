//! Auth, with the members of all its kinds side by side.

use serde::{Deserialize, de::IgnoredAny};

use super::Flag;

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Auth {
    /// `inherit` or `none`.
    Mode(String),
    Fields(Box<AuthFields>),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AuthFields {
    #[serde(rename = "type")]
    pub kind: String,

    pub username: String,
    pub password: String,

    pub token: String,

    pub key: String,
    pub value: String,
    /// Of an API key or of OAuth 1's parameters, such as `header` or `query`.
    pub placement: String,

    pub access_key_id: String,
    pub secret_access_key: String,
    pub session_token: String,
    pub service: String,
    pub region: String,
    pub profile_name: String,

    pub consumer_key: String,
    pub consumer_secret: String,
    pub access_token: String,
    pub access_token_secret: String,
    pub callback_url: String,
    pub verifier: String,
    pub signature_method: String,
    pub private_key: PrivateKey,
    pub timestamp: String,
    pub nonce: String,
    pub version: String,
    pub realm: String,
    pub include_body_hash: Flag,

    pub flow: String,
    pub authorization_url: String,
    pub access_token_url: String,
    pub credentials: Client,
    pub resource_owner: ResourceOwner,
    pub scope: String,
    pub token_config: TokenConfig,
    pub additional_parameters: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum PrivateKey {
    Text(String),
    Typed {
        /// `text`, or `file` if the value is a path.
        #[serde(rename = "type")]
        kind: String,
        #[serde(default)]
        value: String,
    },
}

impl Default for PrivateKey {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Client {
    pub client_id: String,
    pub client_secret: String,
    /// `basic_auth_header`, or else `body`.
    pub placement: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ResourceOwner {
    pub username: String,
    pub password: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TokenConfig {
    pub placement: TokenPlacement,
    /// The member of the provider's answer that is sent.
    pub source: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TokenPlacement {
    /// The word before the token in `Authorization`.
    pub header: Option<String>,
    /// The parameter that holds the token.
    pub query: Option<String>,
}
