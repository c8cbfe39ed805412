//! Masks the credentials in an example response. Nothing sends an example, so they need not be kept.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use regex::Regex;

use super::{
    json_members::{starts_like_json, string_members},
    names::is_typed_credential,
    slots::is_telling,
    syntax,
};
use crate::model::{ExampleHeader, ExampleResponse, MASK};

/// The ways in which a text gives a value a name, other than as a member of JSON.
static NAMED_VALUES: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    let in_query = r#"(?<name>[\w.-]+)=(?<value>[^\s&;"'<>\\?]+)"#;
    let as_attribute = r#"(?<name>[\w.-]+)="(?<value>[^"<>]+)""#;
    let as_element = r"<(?<name>[\w:.-]+)(?:\s[^<>]*)?>(?<value>[^<>]+)</";
    let in_quoted_json = r#"\\"(?<name>[\w.-]+)\\"\s*:\s*\\"(?<value>[^"\\]+)"#;
    [in_query, as_attribute, as_element, in_quoted_json]
        .map(|pattern| Regex::new(pattern).expect("a valid pattern"))
});

static JWT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"eyJ[\w-]+\.eyJ[\w-]+\.[\w-]+").expect("a valid pattern"));

/// Masking an example again changes nothing.
pub fn mask_example(example: &mut ExampleResponse) {
    for header in &mut example.headers {
        let ranges = in_header(header);
        mask(&mut header.value, ranges);
    }

    let ranges = in_text(&example.body);
    mask(&mut example.body, ranges);
}

fn in_header(header: &ExampleHeader) -> Vec<Range<usize>> {
    let name = header.name.trim();
    let mut ranges = syntax::in_header(name, &header.value);

    if ranges.is_empty() && is_telling(name) && is_typed_credential(&header.value) {
        ranges.push(0..header.value.len());
    }
    ranges.extend(in_text(&header.value));
    ranges
}

fn in_text(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<_> = JWT.find_iter(text).map(|found| found.range()).collect();

    // A large body repeats a few names many times, and testing a name is slow.
    let mut telling = HashMap::new();
    let mut add_if_credential = |name, value: Range<usize>| {
        let name_tells = *telling.entry(name).or_insert_with(|| is_telling(name));
        if name_tells && is_typed_credential(&text[value.clone()]) {
            ranges.push(value);
        }
    };

    if starts_like_json(text) {
        for member in string_members(text) {
            add_if_credential(member.name, member.value);
        }
    }
    for pattern in NAMED_VALUES.iter() {
        for found in pattern.captures_iter(text) {
            if let Some(name) = found.name("name")
                && let Some(value) = found.name("value")
            {
                add_if_credential(name.as_str(), value.range());
            }
        }
    }
    ranges
}

/// Ranges that overlap get one mask.
fn mask(text: &mut String, mut ranges: Vec<Range<usize>>) {
    ranges.sort_by_key(|range| range.start);

    let mut masked = String::new();
    let mut copied = 0;
    for range in ranges {
        if range.start > copied || masked.is_empty() {
            masked.push_str(&text[copied..range.start]);
            masked.push_str(MASK);
        }
        copied = copied.max(range.end);
    }

    masked.push_str(&text[copied..]);
    *text = masked;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_body(body: &str, expected: &str) {
        let mut example = ExampleResponse {
            body: body.to_owned(),
            ..ExampleResponse::default()
        };
        for _ in 0..2 {
            mask_example(&mut example);
            assert_eq!(example.body, expected);
        }
    }

    fn masked_header(name: &str, value: &str) -> String {
        let mut example = ExampleResponse {
            headers: vec![ExampleHeader::new(name, value)],
            ..ExampleResponse::default()
        };
        mask_example(&mut example);
        example.headers.remove(0).value
    }

    #[test]
    fn json_is_masked_by_the_names_of_its_members() {
        assert_body(
            r#"{"a": [{"access_token": "fake-1", "token_type": "bearer", "password": "string"}]}"#,
            r#"{"a": [{"access_token": "********", "token_type": "bearer", "password": "string"}]}"#,
        );
    }

    #[test]
    fn a_request_that_is_echoed_is_masked() {
        assert_body(
            r#"{"url": "/a?api_key=fake-1&n=2", "data": "{\"secret\": \"fake-2\"}"}"#,
            r#"{"url": "/a?api_key=********&n=2", "data": "{\"secret\": \"********\"}"}"#,
        );
    }

    #[test]
    fn xml_and_forms_are_masked() {
        assert_body(
            r#"<r token="fake-1"><a:Password>fake 2</a:Password><n>3</n></r>"#,
            r#"<r token="********"><a:Password>********</a:Password><n>3</n></r>"#,
        );
        assert_body("refresh_token=fake&n=1", "refresh_token=********&n=1");
    }

    #[test]
    fn a_jwt_is_masked_under_any_name() {
        assert_body(r#"{"a": "eyJfake.eyJfake.fake"}"#, r#"{"a": "********"}"#);
    }

    #[test]
    fn headers_are_masked() {
        let masked = masked_header;

        assert_eq!(masked("Set-Cookie", "s=fake; Path=/"), "s=********; Path=/");
        assert_eq!(masked("authorization", "Bearer fake"), "Bearer ********");
        assert_eq!(masked("X-Auth-Token", "fake"), "********");
        assert_eq!(masked("Location", "/#id_token=fake"), "/#id_token=********");
        assert_eq!(masked("ETag", "7"), "7");
    }
}
