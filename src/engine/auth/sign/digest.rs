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

const QUOTED: &str = r#""(?:[ !#-\[\]-~]|\\[ -~])*""#;
const BARE: &str = r"[!#-+\--~]*";

/// A Digest challenge among the others of one header. Group 1 holds its parameters.
static CHALLENGE: LazyLock<Regex> = LazyLock::new(|| {
    let parameter = format!(r"[\w-]+\s*=\s*(?:{QUOTED}|{BARE})");
    let challenge = format!(r"(?i-u)(?:^|,)\s*Digest\s+((?:{parameter}[\s,]*)+)");
    Regex::new(&challenge).expect("a valid pattern")
});

/// Its groups are the name and the value.
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| {
    let parameter = format!(r"(?-u)([\w-]+)\s*=\s*({QUOTED}|{BARE})");
    Regex::new(&parameter).expect("a valid pattern")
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
    let mut challenge = digest_auth::parse(&in_usual_spelling(challenge)).ok()?;
    let response = challenge.respond(context).ok()?;
    sensitive_value(&response.to_header_string())
}

/// Case does not matter in a name or a keyword, but the library knows only one spelling of each.
fn in_usual_spelling(challenge: &str) -> String {
    let mut parameters = Vec::new();
    for groups in PARAMETER.captures_iter(challenge) {
        let (_, [name, value]) = groups.extract();
        let name = name.to_ascii_lowercase();
        let value = match name.as_str() {
            "algorithm" => value.to_ascii_uppercase().replace("-SESS", "-sess"),
            "qop" | "stale" | "userhash" => value.to_ascii_lowercase(),
            // The answer is in UTF-8 whatever this says.
            "charset" => continue,
            _ => value.to_owned(),
        };
        parameters.push(format!("{name}={value}"));
    }
    parameters.join(", ")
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
