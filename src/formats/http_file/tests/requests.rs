//! A request's URL, auth and body.

use serde_json::json;

use super::{request, warnings};
use crate::formats::testing::view::rows;

const FILE_WARNING: &str =
    "Line 1: an import reads no file. Upload the file, and choose it in the body.";

#[test]
fn a_path_goes_to_the_host_in_the_header() {
    let request = request(&["post /a", "Host: h.test:443"]);
    assert_eq!(request["name"], "POST /a");
    assert_eq!(request["url"], "https://h.test:443/a");
    assert_eq!(request["headers"], json!([]));
}

#[test]
fn a_basic_login_in_words_becomes_auth() {
    let request = request(&["GET h.test", "Authorization: Basic ada fake pass"]);
    assert_eq!(
        request["auth"],
        json!({"type": "basic", "username": "ada", "password": "fake pass"})
    );
    assert_eq!(request["headers"], json!([]));
}

#[test]
fn an_encoded_login_stays_a_header() {
    let request = request(&["GET h.test", "Authorization: Basic ZmFrZQ=="]);
    assert_eq!(rows(&request["headers"]), ["Authorization=Basic ZmFrZQ=="]);
}

#[test]
fn a_form_may_be_spread_over_lines() {
    let request = request(&[
        "POST h.test",
        "Content-Type: application/x-www-form-urlencoded",
        "",
        "a = x y &",
        "b={{b}}",
        "",
    ]);
    assert_eq!(rows(&request["body"]["fields"]), ["a=x y", "b={{b}}"]);
}

#[test]
fn an_included_file_is_named_but_not_read() {
    let file = ["PUT h.test", "", "< ./c.bin"];
    assert_eq!(request(&file)["body"]["fileName"], "./c.bin");
    assert_eq!(warnings(&file), FILE_WARNING);
}

#[test]
fn a_graphql_query_may_be_followed_by_its_variables() {
    let request = request(&["GRAPHQL h.test", "", "query { a }", "", r#"{"b": 1}"#]);
    assert_eq!(request["method"], "POST");
    assert_eq!(
        request["body"],
        json!({"type": "graphql", "query": "query { a }", "variables": r#"{"b": 1}"#})
    );
}

#[test]
fn a_multipart_body_with_a_file_becomes_parts() {
    let file = [
        "POST h.test",
        "Content-Type: multipart/form-data; boundary=B",
        "",
        "--B",
        r#"Content-Disposition: form-data; name="t""#,
        "",
        "GET /text",
        "--B",
        r#"Content-Disposition: form-data; name="f"; filename="a.png""#,
        "",
        "< ./a.png",
        "--B--",
    ];
    let parts = &request(&file)["body"]["fields"];

    assert_eq!(rows(parts), ["t=GET /text", "f="]);
    assert_eq!(parts[1]["fileName"], "./a.png");
    assert_eq!(warnings(&file), FILE_WARNING);
}

#[test]
fn a_websocket_has_its_messages() {
    let file = [
        "WEBSOCKET {{host}}/chat",
        "Content-Type: application/json",
        "",
        "===",
        r#"{"join": 1}"#,
        "=== wait-for-server // the greeting",
        "two",
        "lines",
    ];

    let request = request(&file);

    assert_eq!(request["url"], "{{host}}/chat");
    assert_eq!(request["headers"], json!([]));
    assert_eq!(request["messages"][0]["text"], r#"{"join": 1}"#);
    assert_eq!(request["messages"][1]["text"], "two\nlines");
    assert!(warnings(&file).contains("`wait-for-server` is left out"));
}

#[test]
fn a_websocket_gets_its_scheme() {
    assert_eq!(request(&["WS h.test/chat"])["url"], "ws://h.test/chat");
    assert_eq!(request(&["WS https://h.test"])["url"], "wss://h.test");
    assert_eq!(request(&["WSS h.test"])["url"], "wss://h.test");
    assert_eq!(request(&["GET wss://h.test"])["url"], "wss://h.test");
}

#[test]
fn sse_is_a_get_that_accepts_events() {
    let request = request(&["SSE http://h.test/prices"]);

    assert_eq!(request["method"], "GET");
    assert_eq!(request["headers"][0]["value"], "text/event-stream");
}
