use serde_json::{Value, json};

use super::read;
use crate::formats::{
    draft::Draft,
    testing::view::{requests, rows, warnings},
};

/// An archive of one entry.
#[track_caller]
fn archive(recorded: Value) -> Draft {
    read(&json!({"log": {"entries": [{"request": recorded}]}})).unwrap()
}

#[track_caller]
fn request(recorded: Value) -> Value {
    requests(&archive(recorded)).remove(0)
}

#[test]
fn the_query_stays_in_the_url_as_recorded() {
    let request = request(json!({
        "url": "https://h.test/s?q=a+b",
        "queryString": [{"name": "q", "value": "a b"}],
    }));
    assert_eq!(request["url"], "https://h.test/s?q=a+b");
    assert_eq!(request["query"], json!([]));
}

#[test]
fn headers_that_follow_from_the_url_or_the_body_are_left_out() {
    let request = request(json!({"url": "https://h.test", "headers": [
        {"name": ":path", "value": "/"},
        {"name": "Host", "value": "h.test"},
        {"name": "content-length", "value": "9"},
        {"name": "X-A", "value": "1"},
    ]}));
    assert_eq!(rows(&request["headers"]), ["X-A=1"]);
}

#[test]
fn cookie_headers_are_joined() {
    let request = request(json!({"url": "https://h.test", "headers": [
        {"name": "cookie", "value": "a=1"},
        {"name": "cookie", "value": "b=2"},
    ]}));
    assert_eq!(rows(&request["headers"]), ["Cookie=a=1; b=2"]);
}

#[test]
fn braces_in_a_body_stay_text() {
    let request = request(json!({
        "url": "https://h.test",
        "postData": {"mimeType": "application/json", "text": r#"{"t":"{{name}}"}"#},
    }));
    assert_eq!(
        request["body"],
        json!({"type": "json", "text": r#"{"t":"{{\name}}"}"#})
    );
}

#[test]
fn a_file_part_waits_for_its_upload() {
    let params = json!([{"name": "f", "fileName": "a.png"}]);
    let draft = archive(json!({
        "url": "http://h.test",
        "postData": {"mimeType": "multipart/form-data", "params": params},
    }));

    assert_eq!(
        requests(&draft)[0]["body"]["fields"][0]["fileName"],
        "a.png"
    );
    assert_eq!(
        warnings(&draft),
        "log.entries[0]: its body has a file part. Upload the file, and choose it there."
    );
}

#[test]
fn another_protocol_is_skipped_with_a_warning() {
    let draft = archive(json!({"url": "wss://h.test"}));
    assert!(requests(&draft).is_empty());
    assert_eq!(
        warnings(&draft),
        "log.entries[0]: it is not an HTTP request, and is skipped."
    );
}

#[test]
fn entries_that_are_no_list_are_refused() {
    let refusal = read(&json!({"log": {"entries": 1}})).err().unwrap();
    assert_eq!(
        refusal.to_string(),
        "`log.entries` must be a list with at least one entry."
    );
}
