//! What documents an API is kept: ids, example responses, descriptions and choices.

use serde_json::{Map, Value, json};

use super::{only_request, openapi, swagger};
use crate::formats::testing::{
    import, requests,
    view::{rows, warnings},
};

fn request_of(operation: Value) -> Value {
    only_request(&openapi(json!({"paths": {"/a": {"post": operation}}})))
}

#[test]
fn an_operation_keeps_its_id_and_its_deprecation() {
    let request = request_of(json!({"operationId": "makeOrder", "deprecated": true}));

    assert_eq!(request["operationId"], "makeOrder");
    assert_eq!(request["deprecated"], true);
}

#[test]
fn each_example_of_a_response_is_kept_and_none_is_made_up() {
    let draft = openapi(json!({
        "components": {
            "examples": {"full": {"summary": "Full", "value": {"n": 1}}},
            "schemas": {"Fault": {"example": "no"}},
        },
        "paths": {"/a": {"get": {"responses": {
            "200": {
                "headers": {"X-Left": {"schema": {"example": 9}}, "X-Other": {}},
                "content": {"application/json": {"examples": {
                    "one": {"$ref": "#/components/examples/full"},
                    "far": {"externalValue": "https://h.test/far"},
                }}},
            },
            "201": {"content": {"application/json": {"schema": {"type": "string"}}}},
            "404": {"$ref": "other.yaml#/NotFound"},
            "5XX": {
                "description": "A fault\nof ours",
                "content": {"*/*": {"schema": {"$ref": "#/components/schemas/Fault"}}},
            },
        }}}},
    }));

    let headers = json!([
        {"name": "Content-Type", "value": "application/json"},
        {"name": "X-Left", "value": "9"},
    ]);
    assert_eq!(
        only_request(&draft)["examples"],
        json!([
            {"name": "Full", "status": 200, "headers": headers, "body": "{\n  \"n\": 1\n}"},
            {"name": "A fault", "status": null, "headers": [], "body": "no"},
        ])
    );
    assert_eq!(warnings(&draft), "");
}

#[test]
fn swagger_has_an_example_for_each_media_type() {
    let response = json!({"description": "Fine", "examples": {"text/csv": "a,b"}});
    let draft = swagger(json!({"paths": {"/a": {"get": {"responses": {"200": response}}}}}));

    let headers = json!([{"name": "Content-Type", "value": "text/csv"}]);
    assert_eq!(
        only_request(&draft)["examples"],
        json!([{"name": "Fine", "status": 200, "headers": headers, "body": "a,b"}])
    );
}

#[test]
fn a_large_example_that_many_operations_share_does_not_cost_the_import() {
    let mut paths = Map::new();
    for index in 0..200 {
        let responses = json!({"200": {"$ref": "#/x-big"}});
        paths.insert(
            format!("/{index}"),
            json!({"get": {"responses": responses}}),
        );
    }
    let big = json!({"content": {"text/plain": {"example": "x".repeat(1 << 20)}}});

    let draft = openapi(json!({"paths": paths, "x-big": big}));

    assert_eq!(requests(&draft).len(), 200);
    assert_eq!(
        warnings(&draft),
        "GET /31: the document's example responses add up to more than 32 MiB. From here on they \
         are left out."
    );
}

#[test]
fn a_parameter_may_be_described_by_its_schema_and_placed_in_any_case() {
    let schema = json!({"type": "string", "enum": ["a", "b"], "description": "The order"});
    let request = request_of(json!({"parameters": [
        {"name": "sort", "in": "Query", "schema": schema},
        {"name": "c", "in": "COOKIE", "required": true, "example": 1, "description": "A count"},
    ]}));

    assert_eq!(request["query"][0]["description"], "The order");
    assert_eq!(request["query"][0]["schema"]["enum"], json!(["a", "b"]));
    assert_eq!(rows(&request["headers"]), ["Cookie=c=1"]);
    assert_eq!(request["headers"][0]["description"], "A count");
}

#[test]
fn a_forms_fields_keep_their_descriptions() {
    for media in ["application/x-www-form-urlencoded", "multipart/form-data"] {
        let schema = json!({"properties": {"size": {"enum": ["S"], "description": "The size"}}});
        let request = request_of(json!({"requestBody": {"content": {media: {"schema": schema}}}}));

        let field = &request["body"]["fields"][0];
        assert_eq!(field["description"], "The size");
        assert_eq!(field["schema"]["enum"], json!(["S"]));
    }
}

#[test]
fn variables_say_what_they_are_for() {
    let region = json!({"default": "eu", "enum": ["eu", "us"], "description": "Where."});
    let draft = openapi(json!({
        "servers": [{"url": "https://{region}.h.test", "variables": {"region": region}}],
        "security": [{"login": []}],
        "components": {"securitySchemes": {
            "login": {"type": "http", "scheme": "bearer", "description": "From the portal"},
        }},
    }));

    let variables = draft.project.unwrap().variables;
    assert_eq!(variables[1].options.description, "Where. One of: eu, us.");
    assert_eq!(variables[2].options.description, "From the portal");
}

#[test]
fn an_imported_example_holds_no_credential() {
    let response = json!({"content": {"application/json": {"example": {"access_token": "fake"}}}});
    let paths = json!({"/a": {"get": {"responses": {"200": response}}}});

    let draft = import(json!({"openapi": "3.0.0", "paths": paths}));

    assert_eq!(
        requests(&draft)[0].examples[0].body,
        "{\n  \"access_token\": \"********\"\n}"
    );
}
