//! Auth that is computed last, over the final bytes of a hop.

use std::{sync::LazyLock, time::SystemTime};

use aws_credential_types::Credentials;
use aws_sigv4::{
    http_request::{
        self, PayloadChecksumKind, PercentEncodingMode, SignableBody, SignableRequest,
        SigningSettings, UriPathNormalizationMode,
    },
    sign::v4::SigningParams,
};

use digest_auth::AuthContext;
use regex::Regex;

use super::{
    Secret,
    plan::{Plan, PlannedHeader},
};
use crate::model::{Code, Notice};

pub(super) enum Signer {
    /// Answers a challenge, so the first try goes without it.
    Digest {
        username: Secret,
        password: Secret,
    },
    Aws(Aws),
}

impl Signer {
    /// The headers to add to a hop. `refusal` holds the headers of a 401 that the same hop has just had.
    pub fn sign(
        &self,
        plan: &Plan,
        refusal: Option<&http::HeaderMap>,
    ) -> Result<Vec<PlannedHeader>, Notice> {
        let failed = |what: &str| Notice::new(Code::Auth, what);
        match (self, refusal) {
            (Self::Aws(aws), None) => aws
                .sign(plan)
                .map_err(|()| failed("The request could not be signed with these AWS keys.")),
            (Self::Digest { username, password }, Some(headers)) => {
                let mut challenges = digest_challenges(headers).peekable();
                if challenges.peek().is_none() {
                    return Ok(Vec::new());
                }
                let uri = &plan.url[url::Position::BeforePath..url::Position::AfterQuery];
                let context = AuthContext::new_with_method(
                    username.expose(),
                    password.expose(),
                    uri,
                    Some(&*plan.body),
                    plan.method.as_str().into(),
                );
                let answer = challenges.find_map(|challenge| {
                    digest_auth::parse(challenge).ok()?.respond(&context).ok()
                });
                let header = answer.and_then(|answer| {
                    PlannedHeader::private("Authorization", &answer.to_header_string())
                });
                Ok(vec![header.ok_or_else(|| {
                    failed("The server's Digest challenge is malformed, or names an unknown algorithm.")
                })?])
            }
            _ => Ok(Vec::new()),
        }
    }
}

/// The parameters of each Digest challenge, in the server's order of preference. One header may hold several.
fn digest_challenges(headers: &http::HeaderMap) -> impl Iterator<Item = &str> {
    static CHALLENGE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i-u)(?:^|,)\s*Digest\s+((?:[\w-]+\s*=\s*(?:"(?:[ !#-\[\]-~]|\\[ -~])*"|[!#-+\--~]*)[\s,]*)+)"#)
            .expect("a valid pattern")
    });
    let values = headers
        .get_all(http::header::WWW_AUTHENTICATE)
        .iter()
        .filter_map(|value| value.to_str().ok());
    values.flat_map(|value| {
        CHALLENGE
            .captures_iter(value)
            .filter_map(|groups| Some(groups.get(1)?.as_str().trim_end_matches([',', ' '])))
    })
}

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
        let identity = Credentials::new(
            self.access_key.expose(),
            self.secret_key.expose(),
            token,
            None,
            "hushpost",
        )
        .into();
        let builder = SigningParams::builder()
            .identity(&identity)
            .region(&self.region)
            .name(&self.service);
        let params = builder
            .time(SystemTime::now())
            .settings(settings)
            .build()
            .map_err(drop)?
            .into();

        // Proxies rewrite Accept-Encoding, so it is left unsigned.
        let signed = plan
            .headers
            .iter()
            .filter(|header| header.name != http::header::ACCEPT_ENCODING);
        let headers =
            signed.filter_map(|header| Some((header.name.as_str(), header.value.to_str().ok()?)));
        let request = SignableRequest::new(
            plan.method.as_str(),
            plan.url.as_str(),
            headers,
            SignableBody::Bytes(&plan.body),
        );
        let (instructions, _) = http_request::sign(request.map_err(drop)?, &params)
            .map_err(drop)?
            .into_parts();
        instructions
            .headers()
            .map(|(name, value)| PlannedHeader::private(name, value).ok_or(()))
            .collect()
    }
}
