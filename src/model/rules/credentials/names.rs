//! Tells a credential by its name, and by what its value is not.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::{MASK, template};

/// A cookie's value of this length is taken for an identifier, whatever the cookie is called.
const OPAQUE_LENGTH: usize = 16;

/// The same for a value that holds a digit.
const OPAQUE_LENGTH_WITH_DIGIT: usize = 8;

/// These patterns read a name as lower-case words with one space between them.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        "(token|secret|password|passwd|passphrase|credential)s?( |$)",
        "(^| )(pwd|pass|jwt|bearer|cookie)( |$)",
        "(^| )(auth|authorization)$",
        "(api|access|private|secret|signing|subscription) ?keys?( |$)",
        "(license|auth|master|encryption|app) ?keys?( |$)",
    ])
});

/// A name that only says something about a credential, or whose token is none.
static NOT_A_CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    any_of(&[
        " (url|uri|endpoint|host|path|file|type|name|header|prefix|length|count|limit)$",
        " (ttl|expiry|expires|expiration|at|in|time|timestamp|method|policy|enabled|required)$",
        "(key|token) id$",
        "(page|next|continuation|pagination|sync|max) ?tokens?$",
    ])
});

static SESSION_COOKIE: LazyLock<Regex> =
    LazyLock::new(|| any_of(&["sess", "sid( |$)", "auth", "login", "remember", "[cx]srf"]));

fn any_of(patterns: &[&str]) -> Regex {
    Regex::new(&patterns.join("|")).expect("a valid pattern")
}

/// True of `apiKey`, `DB_PASSWORD` and `X-Auth-Token`, but not of `tokenUrl` or `nextPageToken`.
pub fn looks_like_credential(name: &str) -> bool {
    // `apiKey` needs the first reading, and `PassWord` the second.
    let by_humps = words_by_humps(name);
    let by_separators = words_by_separators(name);

    let matches = |pattern: &Regex| pattern.is_match(&by_humps) || pattern.is_match(&by_separators);
    matches(&CREDENTIAL) && !matches(&NOT_A_CREDENTIAL)
}

/// `x-apiKey` becomes `x api key`.
fn words_by_humps(name: &str) -> String {
    static WORD: LazyLock<Regex> = LazyLock::new(|| any_of(&["[A-Z]?[a-z]+", "[A-Z]+"]));

    let words: Vec<_> = WORD.find_iter(name).map(|word| word.as_str()).collect();
    words.join(" ").to_ascii_lowercase()
}

/// `x-apiKey` becomes `x apikey`.
fn words_by_separators(name: &str) -> String {
    let pieces = name.split(|c: char| !c.is_ascii_alphabetic());
    let words: Vec<_> = pieces.filter(|piece| !piece.is_empty()).collect();
    words.join(" ").to_ascii_lowercase()
}

/// Whether a value that nobody marked secret should be treated as one.
pub fn is_credential(name: &str, value: &str) -> bool {
    !is_common_word(value) && looks_like_credential(name)
}

/// Whether a cookie may stand for a session, as opposed to a preference such as `lang=en`.
///
/// Sites name their session cookies freely, so a value that could be an identifier counts too.
pub fn is_credential_cookie(name: &str, value: &str) -> bool {
    is_opaque(value)
        || looks_like_credential(name)
        || SESSION_COOKIE.is_match(&words_by_separators(name))
}

/// Whether a value could be an identifier, and is unlikely to be a word.
pub fn is_opaque(value: &str) -> bool {
    if value.contains(|c: char| c.is_ascii_digit()) {
        value.len() >= OPAQUE_LENGTH_WITH_DIGIT
    } else {
        value.len() >= OPAQUE_LENGTH
    }
}

/// Whether the text under a credential's name is the credential itself, and does not stand for one
/// as `{{key}}`, `<your key>` and an API description's `string` do.
pub fn is_typed_credential(text: &str) -> bool {
    let is_hint = text == "string" || (text.starts_with('<') && text.ends_with('>'));
    is_typed(text) && !is_hint && !is_common_word(text)
}

/// Whether there is text with no placeholder in it.
pub(super) fn is_typed(text: &str) -> bool {
    !text.trim().is_empty() && !template::has_placeholder(text)
}

/// As a secret, such a word would be masked all over every response.
fn is_common_word(value: &str) -> bool {
    let words = ["true", "false", "null", MASK];
    words.iter().any(|word| value.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn these_names_look_like_credentials() {
        let names = "token accessToken API_TOKEN_2 APIKey x-api-key DB_PASS PassWord \
                     client_secret SECRET_KEY_BASE jwt Cookie Ocp-Apim-Subscription-Key \
                     adminpassword AWS_SECRET_ACCESS_KEY";

        for name in names.split(' ') {
            assert!(looks_like_credential(name), "{name}");
        }
    }

    #[test]
    fn these_names_do_not() {
        let names = "tokenUrl token_type nextPageToken max_tokens passenger secretary key \
                     SPACED_KEY author AWS_ACCESS_KEY_ID authUrl bypass tokenExpiresAt";

        for name in names.split(' ') {
            assert!(!looks_like_credential(name), "{name}");
        }
    }

    #[test]
    fn a_session_cookie_is_told_by_its_name() {
        for name in ["session", "JSESSIONID", "connect.sid", "_csrf", ".ASPXAUTH"] {
            assert!(is_credential_cookie(name, "abc"), "{name}");
        }
    }

    #[test]
    fn a_session_cookie_is_told_by_an_opaque_value() {
        assert!(is_credential_cookie("xs", "fake7f3a"));
        assert!(is_credential_cookie("xs", "fakefakefakefake"));
    }

    #[test]
    fn a_preference_is_no_session_cookie() {
        assert!(!is_credential_cookie("lang", "en-GB"));
        assert!(!is_credential_cookie("sidebar", "collapsed"));
        assert!(!is_credential_cookie("page_size", "100"));
    }
}
