//! Saved responses, read and written.

use serde_json::{Value, json};

use super::collection;
use crate::{
    formats::{
        draft::Draft,
        postman::write,
        testing::{import, parsed, requests, stored, warnings},
    },
    model::{Code, limits},
};

fn with_responses(responses: Value) -> Draft {
    let headers = json!([{"key": "X-Api-Key", "value": "fake-key-7c41"}]);
    let request = json!({"url": "http://h/a", "header": headers});
    import(collection(
        json!([{"name": "A", "request": request, "response": responses}]),
    ))
}

#[test]
fn a_saved_response_comes_back_without_its_credentials() {
    let draft = with_responses(json!([{
        "name": "Made",
        "code": 201,
        "originalRequest": {"url": "http://h/a?token=fake"},
        "header": [{"key": "Set-Cookie", "value": "s=fake"}],
        "body": "{{a b}} was made with fake-key-7c41",
    }]));

    let file = parsed(&write(&stored(draft)));

    assert_eq!(
        file["item"][0]["response"],
        json!([{
            "name": "Made",
            "originalRequest": {"method": "GET", "url": "http://h/a"},
            "status": "Created",
            "code": 201,
            "header": [{"key": "Set-Cookie", "value": "s=********"}],
            "body": "{{a b}} was made with ********",
        }])
    );
}

#[test]
fn responses_past_the_limits_are_left_out_with_a_warning() {
    let mut responses = vec![json!({"code": 0}); limits::EXAMPLES + 1];
    responses[0] = json!({"name": "Huge", "body": " ".repeat(limits::EXAMPLE_BYTES)});

    let draft = with_responses(responses.into());

    requests(&draft)[0].check().unwrap();
    assert_eq!(
        warnings(&draft, Code::NotImported),
        [
            "A: the examples after the first 100 are left out.",
            "A: the example `Huge` is left out, since a request's examples may take 4 MiB.",
        ]
    );
}
