//! HTTP Digest authentication (RFC 7616).

use std::sync::LazyLock;

use digest_auth::AuthContext;
use http::{
    HeaderMap, HeaderValue,
    header::{AUTHORIZATION, WWW_AUTHENTICATE},
};
use regex::Regex;
use url::Position;

use super::{SignError, Signable, sensitive_value};
use crate::engine::secrets::Secret;

/// A Digest challenge among the others of one header. Group 1 holds its parameters.
static CHALLENGE: LazyLock<Regex> = LazyLock::new(|| {
    let quoted = r#""(?:[ !#-\[\]-~]|\\[ -~])*""#;
    let bare = r"[!#-+\--~]*";
    let parameter = format!(r"[\w-]+\s*=\s*(?:{quoted}|{bare})");
    let challenge = format!(r"(?i-u)(?:^|,)\s*Digest\s+((?:{parameter}[\s,]*)+)");
    Regex::new(&challenge).expect("a valid pattern")
});

pub struct DigestLogin {
    pub username: Secret,
    pub password: Secret,
}

impl DigestLogin {
    /// The headers that answer the first usable Digest challenge of a 401. There are none if the
    /// server did not ask for Digest.
    pub fn answer(
        &self,
        request: Signable,
        challenge_headers: &HeaderMap,
    ) -> Result<HeaderMap, SignError> {
        let challenges = digest_challenges(challenge_headers);
        if challenges.is_empty() {
            return Ok(HeaderMap::new());
        }

        let context = AuthContext::new_with_method(
            self.username.expose(),
            self.password.expose(),
            &request.url[Position::BeforePath..Position::AfterQuery],
            Some(request.body),
            request.method.as_str().into(),
        );
        let authorization = challenges
            .into_iter()
            .find_map(|challenge| respond(challenge, &context))
            .ok_or(SignError::DigestChallenge)?;
        Ok(HeaderMap::from_iter([(AUTHORIZATION, authorization)]))
    }
}

fn respond(challenge: &str, context: &AuthContext) -> Option<HeaderValue> {
    let mut challenge = digest_auth::parse(challenge).ok()?;
    let response = challenge.respond(context).ok()?;
    sensitive_value(&response.to_header_string())
}

/// The parameters of each Digest challenge, in the server's order of preference.
fn digest_challenges(headers: &HeaderMap) -> Vec<&str> {
    let mut challenges = Vec::new();
    for value in headers.get_all(WWW_AUTHENTICATE) {
        let Ok(text) = value.to_str() else {
            continue;
        };
        for groups in CHALLENGE.captures_iter(text) {
            let (_, [parameters]) = groups.extract();
            challenges.push(parameters.trim_end_matches([',', ' ']));
        }
    }
    challenges
}
