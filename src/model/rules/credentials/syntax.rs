//! Where the credential is within a header's value or a URL.

use std::ops::Range;

/// The words that may stay readable before a credential. Another first word could be part of it.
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

const MAX_VENDOR_SCHEME_LENGTH: usize = 20;

/// The parts of a header's value that are masked whatever they came from.
pub fn in_header(name: &str, value: &str) -> Vec<Range<usize>> {
    let mut ranges = if is_authorization(name) {
        Vec::from([in_authorization(value)])
    } else if name.eq_ignore_ascii_case("cookie") {
        cookies(value).map(|cookie| cookie.value).collect()
    } else if name.eq_ignore_ascii_case("set-cookie") {
        // What follows the first pair are its attributes.
        cookies(value).take(1).map(|cookie| cookie.value).collect()
    } else {
        Vec::new()
    };

    ranges.retain(|range| !range.is_empty());
    ranges
}

pub(super) fn is_authorization(header: &str) -> bool {
    header.eq_ignore_ascii_case("authorization")
        || header.eq_ignore_ascii_case("proxy-authorization")
}

/// What follows the scheme in an Authorization header, or all of it if it starts with none.
pub(super) fn in_authorization(value: &str) -> Range<usize> {
    if let Some((first_word, rest)) = value.trim_start().split_once(' ')
        && (is_known_scheme(first_word) || is_vendor_scheme(first_word, rest))
    {
        let start = value.len() - rest.trim_start().len();
        return start..value.len();
    }
    0..value.len()
}

fn is_known_scheme(word: &str) -> bool {
    let mut schemes = SCHEMES.iter();
    schemes.any(|scheme| word.eq_ignore_ascii_case(scheme))
}

/// Such as `Zoho-oauthtoken`: a short word with no digit, before one token or a list of parameters.
fn is_vendor_scheme(word: &str, rest: &str) -> bool {
    let is_word = word.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    let is_one_credential = !rest.trim().contains(' ') || rest.contains('=');
    word.len() <= MAX_VENDOR_SCHEME_LENGTH && is_word && is_one_credential
}

/// One `name=value` of a cookie header or a query.
pub(super) struct Pair<'a> {
    /// Empty if there is no `=`. The value is then the whole pair.
    pub name: &'a str,
    /// The offset at which the pair starts in the whole text.
    pub start: usize,
    pub value: Range<usize>,
}

pub(super) fn cookies(header: &str) -> impl Iterator<Item = Pair<'_>> {
    pairs(header, 0..header.len(), ';')
}

/// The pairs between a URL's `?` and its fragment.
pub(super) fn query_pairs(url: &str) -> impl Iterator<Item = Pair<'_>> {
    let end = url.find('#').unwrap_or(url.len());
    let start = url[..end].find('?').map_or(end, |mark| mark + 1);
    pairs(url, start..end, '&')
}

fn pairs(text: &str, list: Range<usize>, separator: char) -> impl Iterator<Item = Pair<'_>> {
    let mut next_start = list.start;

    text[list].split(separator).map(move |pair| {
        let start = next_start;
        next_start += pair.len() + separator.len_utf8();

        let equals = pair.find('=');
        let value_start = equals.map_or(start, |offset| start + offset + 1);
        Pair {
            name: pair[..equals.unwrap_or(0)].trim(),
            start,
            value: value_start..start + pair.trim_end().len(),
        }
    })
}

/// The password in `scheme://user:password@host`, where the scheme is optional.
pub fn in_url(url: &str) -> Option<Range<usize>> {
    const ENDS_AUTHORITY: [char; 3] = ['/', '?', '#'];

    let start = match url.find("://") {
        Some(offset) if !url[..offset].contains(ENDS_AUTHORITY) => offset + "://".len(),
        _ => 0,
    };
    let authority = url[start..].split(ENDS_AUTHORITY).next()?;
    let (login, _host) = authority.rsplit_once('@')?;
    let (user, _password) = login.split_once(':')?;

    Some(start + user.len() + 1..start + login.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masked_parts<'a>(name: &str, value: &'a str) -> Vec<&'a str> {
        let ranges = in_header(name, value);
        ranges.into_iter().map(|range| &value[range]).collect()
    }

    fn password(url: &str) -> Option<&str> {
        in_url(url).map(|range| &url[range])
    }

    #[test]
    fn a_scheme_stays_readable() {
        assert_eq!(masked_parts("Authorization", "Bearer fake-1"), ["fake-1"]);
        assert_eq!(masked_parts("Authorization", "Acme-key fake"), ["fake"]);
    }

    #[test]
    fn a_first_word_that_may_be_part_of_the_credential_is_masked() {
        for value in ["fake-1", "fake1 fake2", "correct horse battery"] {
            assert_eq!(masked_parts("authorization", value), [value]);
        }
    }

    #[test]
    fn the_names_of_cookies_stay_readable() {
        let parts = masked_parts("Cookie", "a=1; b=x=y; bare");

        assert_eq!(parts, ["1", "x=y", " bare"]);
    }

    #[test]
    fn the_attributes_of_a_cookie_stay_readable() {
        assert_eq!(masked_parts("Set-Cookie", "s=fake; Path=/"), ["fake"]);
    }

    #[test]
    fn other_headers_are_not_masked() {
        assert!(masked_parts("X-Other", "a=1").is_empty());
    }

    #[test]
    fn a_password_ends_at_the_last_at_sign_before_the_path() {
        assert_eq!(password("http://ada:p@ss@h/x"), Some("p@ss"));
    }

    #[test]
    fn a_url_with_no_scheme_may_have_a_password() {
        assert_eq!(password("ada:{{p}}@h"), Some("{{p}}"));
    }

    #[test]
    fn a_port_a_bare_user_and_a_url_in_the_query_are_no_password() {
        assert_eq!(password("http://h:80/a@b"), None);
        assert_eq!(password("http://ada@h"), None);
        assert_eq!(password("h/x?u=http://a:b@c"), None);
    }
}
