use serde_json::{Value, json};

use super::{collection, imported_request, request_for};
use crate::{
    formats::{
        draft::Purpose,
        testing::{import, requests, view},
    },
    model::{Body, Row},
};

const JSON_HEADER: &str = "Content-Type: application/json";

fn raw(text: &str, language: Option<&str>) -> Value {
    json!({"mode": "raw", "raw": text, "options": {"raw": {"language": language}}})
}

/// The imported body of a POST, as the API shows it.
fn posted(body: Value) -> Value {
    posted_with_header(body, "")
}

fn posted_with_header(body: Value, header: &str) -> Value {
    let request = imported_request(json!({"method": "post", "body": body, "header": header}));
    json!(request.body)
}

fn posted_in_a_run(body: Value) -> Body {
    request_for(Purpose::Run, json!({"method": "POST", "body": body})).body
}

#[test]
fn a_raw_body_is_json_by_its_language() {
    let body = posted(raw("{}", Some("json")));

    assert_eq!(body, json!({"type": "json", "text": "{}", "paste": true}));
}

#[test]
fn a_raw_body_with_no_language_is_json_by_its_header() {
    let body = posted_with_header(raw("{}", None), JSON_HEADER);

    assert_eq!(body, json!({"type": "json", "text": "{}", "paste": true}));
}

#[test]
fn a_raw_body_with_no_language_and_no_header_is_plain_text() {
    let body = posted(raw("{}", None));

    let expected =
        json!({"type": "text", "text": "{}", "contentType": "text/plain", "paste": true});
    assert_eq!(body, expected);
}

#[test]
fn the_language_beats_the_header() {
    let body = posted_with_header(raw("{}", Some("xml")), JSON_HEADER);

    let expected =
        json!({"type": "text", "text": "{}", "contentType": "application/xml", "paste": true});
    assert_eq!(body, expected);
}

#[test]
fn an_empty_or_disabled_body_is_none() {
    let disabled = json!({"mode": "raw", "raw": "a", "disabled": true});

    assert_eq!(posted(disabled), json!({"type": "none"}));
    assert_eq!(posted(raw("", None)), json!({"type": "none"}));
}

#[test]
fn a_form_field_is_encoded_when_it_is_sent() {
    let body = posted(json!({"mode": "urlencoded", "urlencoded": [{"key": "a", "value": "%41"}]}));

    assert_eq!(body["fields"], json!([Row::new("a", "%41")]));
}

#[test]
fn a_file_row_gives_a_part_for_each_file_and_is_off_with_none() {
    let rows = json!([
        {"key": "f", "type": "file", "src": ["a/b.png", "c"]},
        {"key": "g", "type": "file"},
    ]);

    let body = posted(json!({"mode": "formdata", "formdata": rows}));

    let expected = json!([
        {"name": "f", "value": "", "enabled": true, "fileName": "a/b.png"},
        {"name": "f", "value": "", "enabled": true, "fileName": "c"},
        {"name": "g", "value": "", "enabled": false, "fileName": ""},
    ]);
    assert_eq!(body["fields"], expected);
}

#[test]
fn a_lone_field_is_a_list_of_one() {
    let field = json!({"key": "a", "value": "1"});

    let form = posted(json!({"mode": "urlencoded", "urlencoded": field}));
    let multipart = posted(json!({"mode": "formdata", "formdata": field}));

    assert_eq!(view::rows(&form["fields"]), ["a=1"]);
    assert_eq!(view::rows(&multipart["fields"]), ["a=1"]);
}

#[test]
fn json_pastes_its_values_in_a_run_as_after_an_import() {
    let given = raw(r#"{"a": "{{a}}"}"#, Some("json"));

    let in_a_run = posted_in_a_run(given.clone());

    assert_eq!(json!(in_a_run), posted(given));
    assert!(matches!(in_a_run, Body::Json(body) if body.paste));
}

#[test]
fn a_get_keeps_its_body_only_where_pruning_is_off() {
    let get = json!({"body": raw("a", None)});
    let folder = json!({
        "name": "F",
        "protocolProfileBehavior": {"disableBodyPruning": true},
        "item": [{"name": "Inside", "request": get}],
    });
    let outside = json!({"name": "Outside", "request": get});

    let draft = import(collection(json!([folder, outside])));

    assert!(matches!(requests(&draft)[0].body, Body::Text(_)));
    assert_eq!(requests(&draft)[1].body, Body::None {});
    assert_eq!(
        view::warnings(&draft),
        "Outside: the body is left out, since Postman does not send it."
    );
}
