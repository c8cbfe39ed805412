mod addresses;
mod documentation;
mod documents;
mod examples;
mod operations;

use serde_json::{Value, json};

use super::read;
use crate::formats::{draft::Draft, testing::view};

/// Reads an OpenAPI 3 document with these fields, and with a server unless they have some.
#[track_caller]
fn openapi(fields: Value) -> Draft {
    let defaults = json!({"openapi": "3.1.0", "servers": [{"url": "https://h.test"}], "paths": {}});
    read_with(defaults, fields)
}

/// Reads a Swagger 2 document with these fields.
#[track_caller]
fn swagger(fields: Value) -> Draft {
    let defaults = json!({"swagger": 2.0, "host": "h.test", "paths": {}});
    read_with(defaults, fields)
}

#[track_caller]
fn read_with(mut doc: Value, fields: Value) -> Draft {
    for (key, value) in fields.as_object().unwrap() {
        doc[key] = value.clone();
    }
    read(&doc, None).unwrap()
}

#[track_caller]
fn only_request(draft: &Draft) -> Value {
    let mut requests = view::requests(draft);
    assert_eq!(requests.len(), 1);
    requests.remove(0)
}

#[track_caller]
fn project_variables(draft: &Draft) -> Vec<String> {
    view::variables(draft.project.as_ref().unwrap())
}
