//! Where credentials stand in a request, and how typed ones move out of a definition.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use zeroize::Zeroizing;

use crate::model::{AuthCredential, ClientCertificate, Fields, MASK, name::FreeNames, template};

/// The words that may stay readable before a credential. Any other first word could be part of it.
const SCHEMES: [&str; 16] = [
    "basic",
    "bearer",
    "digest",
    "token",
    "apikey",
    "api-key",
    "key",
    "oauth",
    "jwt",
    "dpop",
    "negotiate",
    "ntlm",
    "hawk",
    "ssws",
    "bot",
    "aws4-hmac-sha256",
];

pub fn is_authorization(header: &str) -> bool {
    header.eq_ignore_ascii_case("authorization")
        || header.eq_ignore_ascii_case("proxy-authorization")
}

/// The parts of a header's value that are masked whatever they came from.
pub fn in_header(name: &str, value: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    if is_authorization(name) {
        ranges.push(after_scheme(value)..value.len());
    } else if name.eq_ignore_ascii_case("cookie") || name.eq_ignore_ascii_case("set-cookie") {
        let pairs = if name.eq_ignore_ascii_case("cookie") {
            usize::MAX
        } else {
            1
        };
        let mut start = 0;
        for pair in value.split(';').take(pairs) {
            ranges
                .push(start + pair.find('=').map_or(0, |at| at + 1)..start + pair.trim_end().len());
            start += pair.len() + 1;
        }
    }
    ranges.retain(|range| !range.is_empty());
    ranges
}

fn after_scheme(value: &str) -> usize {
    let Some((word, rest)) = value.trim_start().split_once(' ') else {
        return 0;
    };
    let known = SCHEMES
        .iter()
        .any(|scheme| word.eq_ignore_ascii_case(scheme));
    // A vendor's own scheme, such as `Zoho-oauthtoken`: a short word with no digit, before one credential.
    let plausible = word.len() <= 20
        && word
            .bytes()
            .all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
        && (!rest.trim().contains(' ') || rest.contains('='));
    if known || plausible {
        value.len() - rest.trim_start().len()
    } else {
        0
    }
}

/// The password in `scheme://user:password@host`.
pub fn in_url(url: &str) -> Option<Range<usize>> {
    static USERINFO: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^[^/?#:]*:([^/?#]*)@").expect("a valid pattern"));
    let start = url
        .find("://")
        .filter(|at| !url[..*at].contains(['/', '?', '#']))
        .map_or(0, |at| at + 3);
    let password = url[start..]
        .contains('@')
        .then(|| USERINFO.captures(&url[start..]))??
        .get(1)?;
    Some(start + password.start()..start + password.end())
}

/// A credential that was taken out of a definition, to be kept as a secret variable of that scope.
pub struct Lifted {
    pub name: String,
    pub value: Zeroizing<String>,
}

/// Replaces each credential that was typed with no placeholder by a placeholder for a free name.
pub fn lift(fields: &mut Fields, names: &mut FreeNames) -> Vec<Lifted> {
    let mut lifted = Vec::new();
    let mut take =
        |wanted: &str, text: &mut String, range: Range<usize>, decode: fn(&str) -> String| {
            let typed = &text[range.clone()];
            if !typed.trim().is_empty() && !template::has_placeholder(typed) {
                let (name, value) = (names.claim(wanted), Zeroizing::new(decode(typed)));
                text.replace_range(range, &format!("{{{{{name}}}}}"));
                lifted.push(Lifted { name, value });
            }
        };
    for AuthCredential {
        variable_name: wanted,
        text,
    } in fields
        .auth_mut()
        .map(|auth| auth.credentials_mut())
        .unwrap_or_default()
    {
        take(wanted, text, 0..text.len(), str::to_owned);
    }
    if let Fields::Request(request) = fields {
        for row in request
            .headers
            .iter_mut()
            .filter(|row| is_authorization(row.name.trim()))
        {
            let range = after_scheme(&row.value)..row.value.len();
            take("authHeader", &mut row.value, range, str::to_owned);
        }
        if let Some(ClientCertificate { key, .. }) = &mut request.client_certificate {
            take("clientKey", key, 0..key.len(), str::to_owned);
        }
        if let Some(range) = in_url(&request.url) {
            let decode = |typed: &str| {
                percent_encoding::percent_decode_str(typed)
                    .decode_utf8_lossy()
                    .into_owned()
            };
            take("urlPassword", &mut request.url, range, decode);
        }
    }
    lifted
}

/// Such as `apiKey`, `DB_PASSWORD` or `X-Auth-Token`, but not `tokenUrl` or `nextPageToken`.
pub fn looks_like_credential(name: &str) -> bool {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            "[A-Z]?[a-z]+|[A-Z]+",
            "(token|secret|password|passwd|passphrase|credential)s?( |$)\
             |(^| )(pwd|pass|jwt|bearer|cookie)( |$)|(^| )(auth|authorization)$\
             |(api|access|private|secret|signing|subscription|license|auth|master|encryption|app) ?keys?( |$)",
            " (url|uri|endpoint|host|path|file|type|name|header|prefix|length|count|limit|ttl|expiry|expires|expiration\
             |at|in|time|timestamp|method|policy|enabled|required)$|(key|token) id$\
             |(page|next|continuation|pagination|sync|max) ?tokens?$",
        ]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
    });
    let [word, credential, about_one] = &*PATTERNS;
    // Once by the humps of camel case, and once without, for `APIKey` and `PassWord`.
    let humps: Vec<_> = word.find_iter(name).map(|found| found.as_str()).collect();
    let plain: Vec<_> = name
        .split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    let spellings = [humps, plain].map(|words| words.join(" ").to_ascii_lowercase());
    spellings.iter().any(|it| credential.is_match(it))
        && !spellings.iter().any(|it| about_one.is_match(it))
}

/// Whether a value that nobody marked secret should be treated as one.
pub fn is_credential(name: &str, value: &str) -> bool {
    !is_sample(value) && looks_like_credential(name)
}

/// As a secret, such a word would be masked all over every response.
pub fn is_sample(value: &str) -> bool {
    ["true", "false", "null", MASK]
        .iter()
        .any(|word| value.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn schemes_cookie_names_and_attributes_stay_readable() {
        for (name, value, want) in [
            ("Authorization", "Bearer fake-1", vec!["fake-1"]),
            ("authorization", "fake-1", vec!["fake-1"]),
            ("Authorization", "fake1 fake2", vec!["fake1 fake2"]),
            (
                "Authorization",
                "correct horse battery",
                vec!["correct horse battery"],
            ),
            ("Cookie", "a=1; b=x=y; bare", vec!["1", "x=y", " bare"]),
            ("Set-Cookie", "s=fake; Path=/", vec!["fake"]),
            ("X-Other", "a=1", vec![]),
        ] {
            assert_eq!(
                in_header(name, value)
                    .into_iter()
                    .map(|range| &value[range])
                    .collect::<Vec<_>>(),
                want
            );
        }
    }

    #[test]
    fn a_url_password_ends_at_the_last_at_sign_before_the_path() {
        for (url, want) in [
            ("http://ada:p@ss@h/x", Some("p@ss")),
            ("ada:{{p}}@h", Some("{{p}}")),
            ("http://h:80/a@b", None),
            ("h/x?u=http://a:b@c", None),
            ("http://ada@h", None),
        ] {
            assert_eq!(in_url(url).map(|range| &url[range]), want);
        }
    }
}
