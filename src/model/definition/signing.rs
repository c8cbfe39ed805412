//! The kinds of auth that sign a message of the team's choice: an HMAC in a header, and a JWT.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct HmacAuth {
    pub key: String,
    pub algorithm: HmacAlgorithm,
    /// May also use `{{$request.method}}`, `.path`, `.query` and `.body`.
    pub message: String,
    pub encoding: SignatureEncoding,
    /// The name of the header that carries the signature.
    pub header: String,
    /// What stands before the signature in that header.
    pub prefix: String,
}

impl HmacAuth {
    pub fn usual_message() -> String {
        "{{$request.body}}".to_owned()
    }

    pub fn usual_header() -> String {
        "X-Signature".to_owned()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum HmacAlgorithm {
    #[default]
    Sha256,
    Sha512,
    Sha1,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum SignatureEncoding {
    #[default]
    Hex,
    Base64,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct JwtAuth {
    /// A shared secret for HS256, and otherwise a private key in PEM.
    pub key: String,
    pub algorithm: JwtAlgorithm,
    /// A JSON object as text, filled in as a JSON body is.
    pub claims: String,
    /// Seconds. It adds `iat` and `exp`, unless the claims have them.
    #[schema(required)]
    pub expires_in: Option<u32>,
    /// The `kid` of the JWT's header.
    pub key_id: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum JwtAlgorithm {
    #[default]
    Hs256,
    Rs256,
    Es256,
}

impl JwtAlgorithm {
    /// As a JWT's header spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hs256 => "HS256",
            Self::Rs256 => "RS256",
            Self::Es256 => "ES256",
        }
    }
}
