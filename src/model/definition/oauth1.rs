//! OAuth 1 (RFC 5849), which signs each request.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OAuth1 {
    pub signature_method: OAuth1Method,
    pub consumer_key: String,
    pub consumer_secret: String,
    pub token: String,
    pub token_secret: String,
    /// For the RSA methods, in PEM. It takes the place of the two secrets.
    pub private_key: String,
    #[serde(rename = "in")]
    pub place: OAuth1Place,
    /// Sent only in the header.
    pub realm: String,
    pub callback: String,
    pub verifier: String,
    /// Signs a body that is not a form too, through `oauth_body_hash`.
    pub body_hash: bool,
    /// Empty sends none.
    pub version: String,
    /// Empty sends the time.
    pub timestamp: String,
    /// Empty sends a new one each time.
    pub nonce: String,
}

impl OAuth1 {
    pub fn usual_version() -> String {
        "1.0".to_owned()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING-KEBAB-CASE")]
pub enum OAuth1Method {
    #[default]
    HmacSha1,
    HmacSha256,
    HmacSha512,
    RsaSha256,
    RsaSha512,
    Plaintext,
}

impl OAuth1Method {
    const ALL: [Self; 6] = [
        Self::HmacSha1,
        Self::HmacSha256,
        Self::HmacSha512,
        Self::RsaSha256,
        Self::RsaSha512,
        Self::Plaintext,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.name() == name)
    }

    /// As `oauth_signature_method` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::HmacSha1 => "HMAC-SHA1",
            Self::HmacSha256 => "HMAC-SHA256",
            Self::HmacSha512 => "HMAC-SHA512",
            Self::RsaSha256 => "RSA-SHA256",
            Self::RsaSha512 => "RSA-SHA512",
            Self::Plaintext => "PLAINTEXT",
        }
    }
}

/// Where the `oauth_…` parameters go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum OAuth1Place {
    #[default]
    Header,
    Query,
    /// The form of a POST or a PUT. Any other request has them in its query.
    Body,
}
