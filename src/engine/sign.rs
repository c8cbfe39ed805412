//! Auth that is computed last, over the final bytes of a hop.

use std::time::SystemTime;

use aws_credential_types::Credentials;
use aws_sigv4::{
    http_request::{
        self, PayloadChecksumKind, PercentEncodingMode, SignableBody, SignableRequest, SigningSettings,
        UriPathNormalizationMode,
    },
    sign::v4::SigningParams,
};

use super::{
    Secret,
    plan::{Plan, PlannedHeader},
};

/// AWS Signature Version 4.
pub(super) struct Aws {
    pub access_key: Secret,
    pub secret_key: Secret,
    pub session_token: Secret,
    pub region: String,
    pub service: String,
}

impl Aws {
    /// The headers to add. An error says nothing, as the library's would quote a header.
    pub fn sign(&self, plan: &Plan) -> Result<Vec<PlannedHeader>, ()> {
        let mut settings = SigningSettings::default();
        if self.service == "s3" {
            settings.percent_encoding_mode = PercentEncodingMode::Single;
            settings.uri_path_normalization_mode = UriPathNormalizationMode::Disabled;
            settings.payload_checksum_kind = PayloadChecksumKind::XAmzSha256;
        }
        let token = Some(self.session_token.expose().to_owned()).filter(|token| !token.is_empty());
        let identity =
            Credentials::new(self.access_key.expose(), self.secret_key.expose(), token, None, "hushpost").into();
        let builder = SigningParams::builder().identity(&identity).region(&self.region).name(&self.service);
        let params = builder.time(SystemTime::now()).settings(settings).build().map_err(drop)?.into();

        // Proxies rewrite Accept-Encoding, so it is left unsigned.
        let signed = plan.headers.iter().filter(|header| header.name != http::header::ACCEPT_ENCODING);
        let headers = signed.filter_map(|header| Some((header.name.as_str(), header.value.to_str().ok()?)));
        let request =
            SignableRequest::new(plan.method.as_str(), plan.url.as_str(), headers, SignableBody::Bytes(&plan.body));
        let (instructions, _) = http_request::sign(request.map_err(drop)?, &params).map_err(drop)?.into_parts();
        instructions.headers().map(|(name, value)| PlannedHeader::private(name, value).ok_or(())).collect()
    }
}
