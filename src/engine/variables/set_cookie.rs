//! Reads a `Set-Cookie` as a browser does, where the library is stricter or laxer than one.

use std::sync::LazyLock;

use chrono::NaiveDate;
use cookie::time::OffsetDateTime;
use cookie_store::{Cookie, CookieDomain};
use regex::Regex;
use url::Url;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

static TIME: LazyLock<Regex> = LazyLock::new(|| pattern(r"([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2})"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9]+"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// `None` for one that a browser would drop.
pub fn parse_set_cookie(text: &str, url: &Url) -> Option<Cookie<'static>> {
    let mut raw = cookie::Cookie::parse(text).ok()?;
    if raw.expires().is_none() {
        raw.set_expires(expires_attribute(text).and_then(parse_date));
    }

    let mut cookie = Cookie::try_from_raw_cookie(&raw, url).ok()?.into_owned();
    if let CookieDomain::Suffix(domain) = &cookie.domain
        && psl::suffix_str(domain) == Some(domain)
    {
        // A host that is itself a public suffix may set a cookie, for itself alone.
        if url.host_str() != Some(domain) {
            return None;
        }
        cookie.domain = CookieDomain::HostOnly(domain.clone());
    }
    Some(cookie)
}

fn expires_attribute(set_cookie: &str) -> Option<&str> {
    let attributes = set_cookie.split(';').skip(1);
    let mut pairs = attributes.filter_map(|attribute| attribute.split_once('='));
    let (_, date) = pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case("expires"))?;
    Some(date)
}

/// RFC 6265, section 5.1.1: the parts count in any order, and a time zone does not count at all.
fn parse_date(text: &str) -> Option<OffsetDateTime> {
    let (_, time) = TIME.captures(text)?.extract();
    let [hour, minute, second] = time.map(|digits| digits.parse().unwrap_or(0));

    let rest = TIME.replace(text, " ").to_ascii_lowercase();
    let month = MONTHS.iter().position(|name| rest.contains(name))? + 1;
    let mut numbers: Vec<&str> = NUMBER
        .find_iter(&rest)
        .map(|found| found.as_str())
        .collect();
    let day = numbers.remove(numbers.iter().position(|digits| digits.len() <= 2)?);
    let year = match numbers.first()?.parse().ok()? {
        short @ 0..=69 => 2000 + short,
        short @ 70..=99 => 1900 + short,
        whole => whole,
    };

    let date = NaiveDate::from_ymd_opt(year, month as u32, day.parse().ok()?)?;
    let seconds = date
        .and_hms_opt(hour, minute, second)?
        .and_utc()
        .timestamp();
    OffsetDateTime::from_unix_timestamp(seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, url: &str) -> Option<Cookie<'static>> {
        parse_set_cookie(text, &url.parse().unwrap())
    }

    #[test]
    fn a_date_is_read_in_any_spelling() {
        for date in [
            "Fri, 02 Jan 1970 00:00:01 UTC",
            "Fri, 02-Jan-70 00:00:01 +0000",
            "Fri Jan 02 1970 00:00:01 GMT+0000 (Coordinated Universal Time)",
            "2 January 1970 0:0:1",
        ] {
            assert_eq!(parse_date(date).unwrap().unix_timestamp(), 86_401, "{date}");
        }
    }

    #[test]
    fn a_cookie_with_no_real_date_lasts_for_the_session() {
        let cookie = parse("a=1; Expires=31 Feb 1970 00:00:00", "http://a.test/");

        assert!(!cookie.unwrap().is_persistent());
    }

    #[test]
    fn a_cookie_for_a_public_suffix_is_refused() {
        assert!(parse("a=1; Domain=co.uk", "https://shop.example.co.uk/").is_none());
        assert!(parse("a=1; Domain=.test", "https://a.test/").is_none());
        assert!(parse("a=1; Domain=example.co.uk", "https://shop.example.co.uk/").is_some());
    }

    #[test]
    fn a_host_may_name_itself() {
        assert!(parse("a=1; Domain=localhost", "http://localhost/").is_some());
        assert!(parse("a=1; Domain=127.0.0.1", "http://127.0.0.1/").is_some());
    }
}
