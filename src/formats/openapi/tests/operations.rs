//! An operation's parameters and body.

use serde_json::{Value, json};

use super::{only_request, openapi, swagger};
use crate::formats::testing::view::{rows, warnings};

/// The query of an operation whose one parameter is required, and has these fields.
#[track_caller]
fn query(mut parameter: Value) -> Vec<String> {
    parameter["in"] = "query".into();
    parameter["required"] = true.into();
    let draft = openapi(json!({"paths": {"/a": {"get": {"parameters": [parameter]}}}}));
    rows(&only_request(&draft)["query"])
}

#[test]
fn a_path_parameter_is_a_row_if_it_starts_a_segment_and_else_a_variable() {
    let draft = openapi(json!({"paths": {"/orders/{id}/v{version}/{file}:copy": {
        "get": {"parameters": [{"name": "id", "in": "path", "example": "a/b"}]},
    }}}));
    let request = only_request(&draft);

    assert_eq!(
        request["url"],
        "{{baseUrl}}/orders/:id/v{{path.version}}/:file:copy"
    );
    assert_eq!(rows(&request["path"]), ["id=a/b", "file="]);
}

#[test]
fn an_operations_parameter_replaces_its_paths_and_is_off_if_optional() {
    let draft = openapi(json!({"paths": {"/a": {
        "parameters": [{"name": "page", "in": "query", "example": 1}],
        "get": {"parameters": [{"name": "page", "in": "query", "schema": {"default": 2}}]},
    }}}));
    assert_eq!(rows(&only_request(&draft)["query"]), ["#page=2"]);
}

#[test]
fn an_array_gives_a_row_for_each_item() {
    let parameter = json!({"name": "tag", "example": ["a", "b"]});
    assert_eq!(query(parameter), ["tag=a", "tag=b"]);
}

#[test]
fn an_array_that_is_not_exploded_is_joined_with_bare_commas() {
    let parameter = json!({"name": "ids", "explode": false, "example": ["a,b", "c"]});
    assert_eq!(query(parameter), ["ids=a%2Cb,c"]);
}

#[test]
fn a_deep_object_names_each_member_in_brackets() {
    let parameter = json!({"name": "f", "style": "deepObject", "example": {"x": "{{y}}"}});
    assert_eq!(query(parameter), [r"f[x]={{\y}}"]);
}

#[test]
fn a_reference_to_another_file_is_a_warning() {
    let parameter = json!({"$ref": "https://h.test/other.json"});
    let draft = openapi(json!({"paths": {"/a": {"delete": {"parameters": [parameter]}}}}));
    assert_eq!(
        warnings(&draft),
        "DELETE /a: a `$ref` to another file or a URL is not followed. Bundle the document first."
    );
}

#[test]
fn swaggers_form_with_a_file_is_multipart() {
    let draft = swagger(json!({"paths": {"/a": {"post": {"parameters": [
        {"name": "f", "in": "formData", "type": "file", "required": true},
        {"name": "n", "in": "formData", "type": "integer"},
    ]}}}}));
    let body = &only_request(&draft)["body"];

    assert_eq!(body["type"], "multipart");
    assert_eq!(rows(&body["fields"]), ["f=", "#n="]);
}

#[test]
fn swaggers_body_parameter_is_json_by_default() {
    let schema = json!({"type": "array", "items": {"enum": ["x"]}});
    let parameter = json!({"name": "b", "in": "body", "schema": schema});
    let draft = swagger(json!({"paths": {"/a": {"put": {"parameters": [parameter]}}}}));
    assert_eq!(
        only_request(&draft)["body"],
        json!({"type": "json", "text": "[\n  \"x\"\n]", "input": true, "schema": schema})
    );
}

#[test]
fn the_accepted_type_is_found_through_any_reference_to_a_response() {
    let draft = openapi(json!({
        "paths": {"/a": {"get": {"responses": {"200": {"$ref": "#/components/responses/Found"}}}}},
        "components": {"responses": {
            "Found": {"$ref": "#/components/responses/A%20table"},
            "A table": {"content": {"text/csv": {}}},
        }},
    }));
    assert_eq!(rows(&only_request(&draft)["headers"]), ["Accept=text/csv"]);
}

#[test]
fn json_is_accepted_where_it_is_offered() {
    let draft = swagger(json!({
        "produces": ["text/xml", "application/json"],
        "paths": {"/a": {"get": {}}},
    }));
    assert_eq!(
        rows(&only_request(&draft)["headers"]),
        ["Accept=application/json"]
    );
}
