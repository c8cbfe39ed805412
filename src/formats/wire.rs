//! Turns text as it goes on the wire into the parts of a request that send the same bytes.

use std::sync::LazyLock;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use crate::model::{Body, FileBody, Row, TextBody};

pub const FORM: &str = "application/x-www-form-urlencoded";
/// What a row with `encode` escapes.
const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');

/// The template that sends exactly `text`, even where that looks like a placeholder.
pub fn literal(text: &str) -> String {
    static BRACES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(\{\{[ \t]*)(\\*\$?[A-Za-z_][A-Za-z0-9_.-]{0,255}[ \t]*\}\})")
            .expect("a valid pattern")
    });
    if text.contains("{{") {
        BRACES.replace_all(text, r"${1}\${2}").into_owned()
    } else {
        text.to_owned()
    }
}

pub fn placeholder(name: &str) -> String {
    format!("{{{{{name}}}}}")
}

pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, COMPONENT).to_string()
}

/// The row that sends one encoded `name=value`. It is decoded only if encoding gives the same text back.
pub fn pair(typed: &str) -> Row {
    let decode = |text| {
        let decoded = percent_decode_str(text).decode_utf8().ok()?;
        (encode(&decoded) == text).then(|| literal(&decoded))
    };
    let as_typed = |name, value| Row {
        encode: false,
        ..Row::new(name, value)
    };
    match typed
        .split_once('=')
        .map(|(name, value)| (name, value, decode(name).zip(decode(value))))
    {
        Some((name, _, Some((decoded, value)))) if !name.is_empty() => Row::new(decoded, value),
        Some((name, value, _)) if !value.is_empty() => as_typed(name, value),
        _ => as_typed(typed, ""),
    }
}

/// The value of the first enabled header of that name.
pub fn header<'a>(headers: &'a [Row], name: &str) -> Option<&'a str> {
    headers
        .iter()
        .find(|row| row.enabled && row.name.eq_ignore_ascii_case(name))
        .map(|row| row.value.as_str())
}

/// A media type in lower case, without its parameters.
pub fn essence(media: &str) -> String {
    media
        .split(';')
        .next()
        .unwrap_or_default()
        .trim()
        .to_ascii_lowercase()
}

pub fn is_json(media: &str) -> bool {
    let essence = essence(media);
    essence.ends_with("/json") || essence.ends_with("+json")
}

/// The body that sends `text` unchanged. `media` is its type if the headers give none; empty sends no type.
pub fn body(text: String, headers: &[Row], media: &str) -> Body {
    let typed = header(headers, "Content-Type");
    let sent = typed.unwrap_or(media);
    let is_field = |pair: &str| {
        pair.split_once('=')
            .is_some_and(|(name, _)| !name.contains([' ', '\n', '"', '<']))
    };
    if essence(sent) == FORM && (typed.is_some() || media == FORM) && text.split('&').all(is_field)
    {
        return Body::Form {
            fields: text.split('&').map(pair).collect(),
        };
    }
    // A JSON body loses its comments when it is sent.
    let no_comment = || {
        !(text.contains("//") || text.contains("/*"))
            || serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok()
    };
    let json = is_json(sent) && no_comment();
    let content_type =
        (typed.is_none() && !(json && media == "application/json")).then(|| media.to_owned());
    (if json { Body::Json } else { Body::Text })(TextBody { text, content_type })
}

/// A body that waits for its file to be uploaded.
pub fn file(path: &str, media: Option<&str>) -> Body {
    Body::File(FileBody {
        file_id: None,
        file_name: Some(path.into()),
        content_type: media.map(Into::into),
    })
}

pub const FILE_NOT_READ: &str =
    "an import reads no file. Upload the file, and choose it in the body.";

/// A URL's host, and its path. Neither holds the user, the password or the query.
pub fn host_and_path(url: &str) -> (&str, &str) {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    (authority.rsplit('@').next().unwrap_or_default(), path)
}

/// A name for a request that has none, such as `GET /orders`.
pub fn label(method: &str, url: &str) -> String {
    let (host, path) = host_and_path(url);
    format!("{method} {}", if path.len() > 1 { path } else { host })
        .trim_end()
        .chars()
        .take(120)
        .collect()
}

/// Whether a URL names a scheme other than HTTP's, such as `wss://` or `data:`.
pub fn is_other_protocol(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once(':') else {
        return false;
    };
    let scheme = scheme.to_ascii_lowercase();
    let named = rest.starts_with("//")
        && scheme
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (named && scheme != "http" && scheme != "https")
        || ["data", "blob", "about"].contains(&scheme.as_str())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::template::{self, Dialect, Token};

    #[test]
    fn a_pair_is_decoded_only_when_that_loses_nothing() {
        for (typed, want) in [
            ("q=a%26b", ("q", "a&b", true)),
            ("q=", ("q", "", true)),
            ("q=%7B%7Ba%7D%7D", ("q", r"{{\a}}", true)),
            ("q=a+b", ("q", "a+b", false)),
            ("q=%2f", ("q", "%2f", false)),
            ("q={{a}}", ("q", "{{a}}", false)),
            ("q[]=", ("q[]=", "", false)),
            ("=", ("=", "", false)),
            ("flag", ("flag", "", false)),
        ] {
            let row = pair(typed);
            assert_eq!((row.name.as_str(), row.value.as_str(), row.encode), want);
        }
    }

    #[test]
    fn text_that_a_richer_body_would_change_stays_text() {
        assert!(matches!(
            body("a=1&b=2".into(), &[], FORM),
            Body::Form { .. }
        ));
        assert!(matches!(body("a=1&&b=2".into(), &[], FORM), Body::Text(_)));
        assert!(matches!(
            body(r#"{"u":"http://a.test"}"#.into(), &[], "application/json"),
            Body::Json(_)
        ));
        assert!(matches!(
            body("{} // note".into(), &[], "application/json"),
            Body::Text(_)
        ));
    }

    #[test]
    fn a_label_holds_no_credential() {
        assert_eq!(
            label("GET", "https://ada:fake@h.test?key=fake"),
            "GET h.test"
        );
        assert_eq!(label("PUT", "{{base}}/a/b?key=fake"), "PUT /a/b");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]
        #[test]
        fn literal_text_comes_back_from_the_template_parser(text in r"(\{\{|\}\}|[{} a$\\é]){0,12}") {
            let (escaped, mut back) = (literal(&text), String::new());
            for token in template::parse(&escaped, Dialect::Standard) {
                let Token::Text(run) = token else { panic!("{escaped} holds a placeholder") };
                back += run;
            }
            prop_assert_eq!(back, text);
        }
    }
}
