//! Turns text as it goes on the wire into the parts of a request that send the same bytes.

use std::sync::LazyLock;

use regex::Regex;
use serde::de::IgnoredAny;

pub use crate::model::percent::encode;
use crate::model::{Body, FileBody, Row, TextBody, percent};

pub const FORM: &str = "application/x-www-form-urlencoded";

/// The warning for a body that names a file on disk.
pub const FILE_NOT_READ: &str =
    "an import reads no file. Upload the file, and choose it in the body.";

/// The template that sends exactly `text`, even where that looks like a placeholder.
pub fn literal(text: &str) -> String {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        let opening = r"(?<opening>\{\{[ \t]*)";
        let rest = r"(?<rest>\\*\$?[A-Za-z_][A-Za-z0-9_.-]{0,255}[ \t]*\}\})";
        Regex::new(&format!("{opening}{rest}")).expect("a valid pattern")
    });

    if !text.contains("{{") {
        return text.to_owned();
    }
    let escaped = PLACEHOLDER.replace_all(text, r"${opening}\${rest}");
    escaped.into_owned()
}

/// The row that sends one `name=value` of a query or a form.
///
/// The pair is decoded, which is easier to edit, only if encoding gives the same text back.
pub fn pair(typed: &str) -> Row {
    let Some((name, value)) = typed.split_once('=') else {
        return row_as_typed(typed, "");
    };

    if !name.is_empty()
        && let Some(name) = decode_without_loss(name)
        && let Some(value) = decode_without_loss(value)
    {
        return Row::new(name, value);
    }

    pair_as_typed(name, value)
}

/// The row that sends `name=value` with no encoding.
pub fn pair_as_typed(name: &str, value: &str) -> Row {
    if value.is_empty() {
        // Such a row sends no `=` before an empty value, so the name has to keep it.
        row_as_typed(&format!("{name}="), "")
    } else {
        row_as_typed(name, value)
    }
}

/// A row of such text stays an ordinary one, which is easier to edit than one that goes as typed.
pub fn needs_no_encoding(text: &str) -> bool {
    encode(text) == text
}

fn decode_without_loss(text: &str) -> Option<String> {
    let decoded = percent::decode_without_loss(text)?;
    Some(literal(&decoded))
}

pub fn row_as_typed(name: &str, value: &str) -> Row {
    Row {
        encode: false,
        ..Row::new(name, value)
    }
}

/// The value of the first enabled header of that name.
pub fn header<'a>(headers: &'a [Row], name: &str) -> Option<&'a str> {
    let mut enabled = headers.iter().filter(|row| row.enabled);
    let row = enabled.find(|row| row.name.eq_ignore_ascii_case(name))?;
    Some(&row.value)
}

/// A media type in lower case, without its parameters.
pub fn essence(media: &str) -> String {
    let before_parameters = media.split(';').next().unwrap_or_default();
    before_parameters.trim().to_ascii_lowercase()
}

pub fn is_json(media: &str) -> bool {
    let essence = essence(media);
    essence.ends_with("/json") || essence.ends_with("+json")
}

/// The body that sends `text` unchanged.
///
/// `media` is its type if the headers give none. An empty one sends no type.
pub fn body(text: String, headers: &[Row], media: &str) -> Body {
    let header_type = header(headers, "Content-Type");

    // A form has no type of its own, so only a header can keep a parameter such as `charset`.
    let is_form = match header_type {
        Some(header_type) => essence(header_type) == FORM,
        None => media == FORM,
    };
    if is_form && text.split('&').all(is_form_field) {
        let fields = text.split('&').map(pair).collect();
        return Body::Form { fields };
    }

    // A JSON body loses its comments when it is sent, so text that may have one stays text.
    let as_json = is_json(header_type.unwrap_or(media)) && !may_have_comment(&text);
    let has_usual_type = as_json && media == "application/json";
    let content_type = if header_type.is_some() || has_usual_type {
        None
    } else {
        Some(media.to_owned())
    };

    let body = TextBody::new(text, content_type);
    if as_json {
        Body::Json(body)
    } else {
        Body::Text(body)
    }
}

/// JSON and XML are often sent under a form's type, and may hold a `=` too.
fn is_form_field(pair: &str) -> bool {
    pair.split_once('=')
        .is_some_and(|(name, _)| !name.contains([' ', '\n', '"', '<']))
}

fn may_have_comment(json: &str) -> bool {
    let has_marks = json.contains("//") || json.contains("/*");
    // In valid JSON, those marks can only be inside strings.
    has_marks && serde_json::from_str::<IgnoredAny>(json).is_err()
}

/// A body that waits for its file to be uploaded.
pub fn file(path: &str, media: Option<&str>) -> Body {
    Body::File(FileBody {
        file_id: None,
        file_name: Some(path.to_owned()),
        content_type: media.map(str::to_owned),
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::template::{self, Dialect, Token};

    fn text_body(text: &str, content_type: Option<&str>) -> TextBody {
        TextBody::new(text.to_owned(), content_type.map(str::to_owned))
    }

    #[test]
    fn a_pair_is_decoded_when_that_loses_nothing() {
        assert_eq!(pair("q=a%26b"), Row::new("q", "a&b"));
        assert_eq!(pair("q="), Row::new("q", ""));
    }

    #[test]
    fn decoded_braces_do_not_become_a_placeholder() {
        assert_eq!(pair("q=%7B%7Ba%7D%7D"), Row::new("q", r"{{\a}}"));
    }

    #[test]
    fn a_pair_that_would_be_encoded_differently_stays_as_typed() {
        assert_eq!(pair("q=a+b"), row_as_typed("q", "a+b"));
        assert_eq!(pair("q=%2f"), row_as_typed("q", "%2f"));
        assert_eq!(pair("q={{a}}"), row_as_typed("q", "{{a}}"));
    }

    #[test]
    fn a_pair_as_typed_with_no_value_is_all_in_the_name() {
        assert_eq!(pair("q[]="), row_as_typed("q[]=", ""));
        assert_eq!(pair("="), row_as_typed("=", ""));
        assert_eq!(pair("flag"), row_as_typed("flag", ""));
    }

    #[test]
    fn form_text_becomes_rows() {
        let fields = vec![Row::new("a", "1"), Row::new("b", "2")];

        assert_eq!(body("a=1&b=2".into(), &[], FORM), Body::Form { fields });
    }

    #[test]
    fn form_text_that_rows_would_change_stays_text() {
        let text = "a=1&&b=2";

        let expected = Body::Text(text_body(text, Some(FORM)));
        assert_eq!(body(text.into(), &[], FORM), expected);
    }

    #[test]
    fn json_with_slashes_in_a_string_is_a_json_body() {
        let text = r#"{"u":"http://a.test"}"#;

        let expected = Body::Json(text_body(text, None));
        assert_eq!(body(text.into(), &[], "application/json"), expected);
    }

    #[test]
    fn json_with_a_comment_stays_text() {
        let text = "{} // note";

        let expected = Body::Text(text_body(text, Some("application/json")));
        assert_eq!(body(text.into(), &[], "application/json"), expected);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn literal_text_comes_back_from_the_template_parser(
            text in r"(\{\{|\}\}|[{} a$\\é]){0,12}",
        ) {
            let escaped = literal(&text);

            let mut sent = String::new();
            for token in template::parse(&escaped, Dialect::Standard) {
                let Token::Text(run) = token else {
                    panic!("{escaped} holds a placeholder");
                };
                sent.push_str(run);
            }
            prop_assert_eq!(sent, text);
        }
    }
}
