//! AWS Signature Version 4.

use std::time::SystemTime;

use aws_credential_types::Credentials;
use aws_sigv4::{
    http_request::{
        self, PayloadChecksumKind, PercentEncodingMode, SignableBody, SignableRequest,
        SigningSettings, UriPathNormalizationMode,
    },
    sign::v4::SigningParams,
};
use http::{HeaderMap, HeaderName, header::ACCEPT_ENCODING};
use url::{Position, Url};

use super::{SignError, Signable, sensitive_value};
use crate::engine::secrets::Secret;

/// Beside S3, these refuse a request without `x-amz-content-sha256`.
const WANT_THE_BODYS_HASH: [&str; 2] = ["aoss", "glacier"];

/// These sign a path as it is sent, where other services encode it once more.
pub fn is_s3(service: &str) -> bool {
    matches!(
        service,
        "s3" | "s3-outposts" | "s3-object-lambda" | "s3express"
    )
}

pub struct AwsSigner {
    pub access_key: Secret,
    pub secret_key: Secret,
    /// Empty unless the keys are temporary.
    pub session_token: Secret,
    pub region: String,
    pub service: String,
}

impl AwsSigner {
    /// The headers to add to the request.
    pub fn sign(&self, request: Signable) -> Result<HeaderMap, SignError> {
        let identity = self.credentials().into();
        let parameters = SigningParams::builder()
            .identity(&identity)
            .region(&self.region)
            .name(&self.service)
            .time(SystemTime::now())
            .settings(self.settings())
            .build()
            .map_err(|_| SignError::Aws)?;

        let signed = http_request::sign(
            signed_parts(request, self.signed_url(request.url))?,
            &parameters.into(),
        );
        let signed = signed.map_err(|_| SignError::Aws)?;

        let mut headers = HeaderMap::new();
        for (name, value) in signed.output().headers() {
            let name = HeaderName::try_from(name).map_err(|_| SignError::Aws)?;
            let value = sensitive_value(value).ok_or(SignError::Aws)?;
            headers.insert(name, value);
        }
        Ok(headers)
    }

    /// To S3, an encoded slash is a slash of the key. It stays encoded on the wire, where it could
    /// otherwise make a dot segment.
    fn signed_url(&self, url: &Url) -> String {
        if !is_s3(&self.service) {
            return url.to_string();
        }
        let up_to_query = url[..Position::AfterPath].replace("%2F", "/");
        up_to_query + &url[Position::AfterPath..]
    }

    fn credentials(&self) -> Credentials {
        let session_token = match self.session_token.expose() {
            "" => None,
            token => Some(token.to_owned()),
        };
        let expiry = None;
        Credentials::new(
            self.access_key.expose(),
            self.secret_key.expose(),
            session_token,
            expiry,
            "hushpost",
        )
    }

    fn settings(&self) -> SigningSettings {
        let mut settings = SigningSettings::default();
        if is_s3(&self.service) {
            settings.percent_encoding_mode = PercentEncodingMode::Single;
            settings.uri_path_normalization_mode = UriPathNormalizationMode::Disabled;
        }
        if is_s3(&self.service) || WANT_THE_BODYS_HASH.contains(&self.service.as_str()) {
            settings.payload_checksum_kind = PayloadChecksumKind::XAmzSha256;
        }
        settings
    }
}

fn signed_parts(request: Signable<'_>, url: String) -> Result<SignableRequest<'_>, SignError> {
    let mut headers = Vec::new();
    for (name, value) in request.headers {
        // Proxies rewrite Accept-Encoding, so it is left unsigned.
        if name == ACCEPT_ENCODING {
            continue;
        }
        if let Ok(text) = value.to_str() {
            headers.push((name.as_str(), text));
        }
    }

    SignableRequest::new(
        request.method.as_str(),
        url,
        headers.into_iter(),
        SignableBody::Bytes(request.body),
    )
    .map_err(|_| SignError::Aws)
}
