//! A JSON Web Token (RFC 7519), made anew for each hop and sent as a bearer token.

use base64::prelude::*;
use http::{HeaderMap, header::AUTHORIZATION};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{JwtKey, SignError, Signature, sensitive_value};
use crate::{
    engine::secrets::Secret,
    model::{json, now},
};

/// The values are not parsed, so their digits and escapes are signed as they were typed.
pub type Claims = IndexMap<String, Box<RawValue>>;

#[derive(Serialize)]
struct JwtHeader<'a> {
    alg: &'static str,
    typ: &'static str,
    #[serde(skip_serializing_if = "str::is_empty")]
    kid: &'a str,
}

pub struct JwtSigner {
    pub key: JwtKey,
    /// A JSON object.
    pub claims: Secret,
    pub expires_in: Option<u32>,
    pub key_id: Secret,
}

impl JwtSigner {
    pub fn sign(&self) -> Result<Signature, SignError> {
        let header = JwtHeader {
            alg: self.key.algorithm().name(),
            typ: "JWT",
            kid: self.key_id.expose(),
        };
        let claims = self.claims_with_times().map_err(|_| SignError::Jwt)?;
        let signed = format!("{}.{}", encode(&header), encode(&claims));

        let signature = self.key.sign(signed.as_bytes()).ok_or(SignError::Jwt)?;
        let signature = BASE64_URL_SAFE_NO_PAD.encode(signature);
        let token = format!("{signed}.{signature}");

        let value = sensitive_value(&format!("Bearer {token}")).ok_or(SignError::Jwt)?;
        Ok(Signature {
            changes: HeaderMap::from_iter([(AUTHORIZATION, value)]).into(),
            // The rest of a token is easy to guess, so a host that repeats its signature repeats it all.
            credentials: vec![token.into(), signature.into()],
        })
    }

    fn claims_with_times(&self) -> serde_json::Result<Claims> {
        let mut claims: Claims = serde_json::from_str(self.claims.expose())?;
        if let Some(seconds) = self.expires_in {
            let issued_at = now().timestamp();
            let expires_at = issued_at + i64::from(seconds);
            claims
                .entry("iat".into())
                .or_insert(to_raw_value(&issued_at)?);
            claims
                .entry("exp".into())
                .or_insert(to_raw_value(&expires_at)?);
        }
        Ok(claims)
    }
}

fn encode(part: &impl Serialize) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(json::text(part))
}
