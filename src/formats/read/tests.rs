use super::*;
use crate::formats::testing::{import, refusal, requests};

const OPENAPI: &str = "# Orders\n---\nopenapi: 3.1.0\npaths:\n  /café:\n    get: {}\n";
const KNOWN: &str = "Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost";

#[track_caller]
fn assert_format(file: &str, format: &str) {
    assert_eq!(import(file).format.name(), format);
}

fn first_url(bytes: &[u8]) -> String {
    let draft = read(bytes, None, Purpose::Store, FreeNames::default()).unwrap();
    requests(&draft)[0].url.clone()
}

fn as_windows_saves_it(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn json_formats_are_told_by_their_members() {
    let archive = r#"{"log": {"entries": [{"request": {"url": "http://h"}}]}}"#;

    assert_format(archive, "har");
    assert_format(r#"{"info": {}, "item": []}"#, "postman");
    assert_format(r#"{"swagger": "2.0", "paths": {}}"#, "openapi");
    assert_format(r#"{"hushpost": 1, "project": {}}"#, "hushpost");
}

#[test]
fn yaml_formats_are_told_by_a_top_level_key() {
    let insomnia = "type: collection.insomnia.rest/5.0\ncollection: []";

    assert_format(insomnia, "insomnia");
    assert_format(OPENAPI, "openapi");
}

#[test]
fn an_http_file_may_start_with_a_variable() {
    assert_format("@host = h\n\nGET {{host}}/a", "http");
}

#[test]
fn an_http_file_may_have_a_body_of_another_format() {
    assert_format("POST http://h\n\nopenapi: 3.1.0", "http");
}

#[test]
fn a_curl_command_may_follow_assignments() {
    assert_format("A=1\ncurl http://h/$A", "curl");
}

#[test]
fn a_dotenv_file_may_mention_curl() {
    assert_format("# curl http://h\nCOMMAND=curl http://h", "dotenv");
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let saved = as_windows_saves_it(OPENAPI);

    assert_eq!(first_url(saved.as_bytes()), first_url(OPENAPI.as_bytes()));
}

#[test]
fn utf16_changes_nothing() {
    let saved = as_windows_saves_it(OPENAPI);
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();

    assert_eq!(first_url(&utf16), first_url(OPENAPI.as_bytes()));
}

#[test]
fn a_blank_file_is_refused() {
    assert_eq!(refusal(" \n"), "The file is empty.");
}

#[test]
fn unknown_text_is_refused_with_its_first_line_and_is_not_quoted() {
    assert_eq!(
        refusal("\nfake-secret, and more"),
        format!("Line 2 of the file fits no known format: {KNOWN}.")
    );
}

#[test]
fn unknown_json_is_refused_and_is_not_quoted() {
    assert_eq!(
        refusal(r#"{"a": "fake-secret"}"#),
        format!("The top level of the file fits no known format: {KNOWN}.")
    );
}

#[test]
fn broken_json_is_refused_with_its_line_and_is_not_quoted() {
    assert_eq!(
        refusal("{\"item\": [\n\"fake-secret"),
        "The file is not valid JSON: EOF while parsing a string at line 2 column 12."
    );
}

#[test]
fn broken_yaml_is_refused_with_its_line_and_is_not_quoted() {
    let message = refusal("openapi: 3.0.0\na: [\"fake-secret\nb: 1");

    let (cause, position) = message.split_once(": see line ").unwrap();
    assert_eq!(
        cause,
        "The file is not one valid YAML document, or its aliases expand to too much"
    );
    assert!(!position.contains("fake-secret"));
}
