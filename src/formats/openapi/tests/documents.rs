//! What holds for a whole document: its servers, its security, its folders and its faults.

use serde_json::{Map, Value, json};

use super::{only_request, openapi, project_variables, swagger};
use crate::formats::{
    draft::Draft,
    openapi::read,
    testing::view::{rows, variables, warnings},
};

#[track_caller]
fn refusal(doc: Value) -> String {
    read(&doc, None).err().expect("a refusal").to_string()
}

/// A document that asks for a bearer token and a key in a cookie, and has this one operation.
#[track_caller]
fn secured(operation: Value) -> Draft {
    openapi(json!({
        "security": [{}, {"login": [], "key": []}],
        "components": {"securitySchemes": {
            "login": {"type": "http", "scheme": "Bearer"},
            "key": {"type": "apiKey", "in": "cookie", "name": "k"},
        }},
        "paths": {"/a": {"get": operation}},
    }))
}

#[test]
fn a_servers_variables_become_the_projects() {
    let draft = openapi(json!({"servers": [{
        "url": "https://{region}.h.test/v1/",
        "variables": {"region": {"default": "eu"}},
    }]}));
    assert_eq!(
        project_variables(&draft),
        ["baseUrl=https://{{region}}.h.test/v1", "region=eu"]
    );
}

#[test]
fn each_of_several_servers_becomes_an_environment() {
    let draft = openapi(json!({"servers": [
        {"url": "https://h.test/v1"},
        {"url": "/v1", "description": "Here"},
    ]}));

    assert_eq!(draft.environments[0].fields.name(), "https://h.test");
    assert_eq!(draft.environments[1].fields.name(), "Here");
    assert_eq!(variables(&draft.environments[1]), ["baseUrl={{origin}}/v1"]);
    assert_eq!(
        warnings(&draft),
        "servers: the server's address is relative to the document. Define `origin`, such as \
         https://example.com."
    );
}

#[test]
fn swaggers_host_base_path_and_scheme_make_the_base_url() {
    let draft = swagger(json!({"basePath": "/v1", "schemes": ["http"]}));
    assert_eq!(project_variables(&draft), ["baseUrl=http://h.test/v1"]);
}

#[test]
fn the_documents_security_becomes_the_projects_auth() {
    let draft = secured(json!({}));

    assert_eq!(only_request(&draft)["auth"]["type"], "inherit");
    assert_eq!(
        project_variables(&draft),
        ["baseUrl=https://h.test", "login=", "key="]
    );
    assert_eq!(
        json!(draft.project.unwrap().fields)["auth"],
        json!({"type": "bearer", "token": "{{login}}"})
    );
}

#[test]
fn a_key_in_a_cookie_shares_its_header_with_other_cookies() {
    let cookie = json!({"name": "c", "in": "cookie", "required": true, "example": true});
    let request = only_request(&secured(json!({"parameters": [cookie]})));
    assert_eq!(rows(&request["headers"]), ["Cookie=c=true; k={{key}}"]);
}

#[test]
fn an_operation_may_ask_for_no_security() {
    let request = only_request(&secured(json!({"security": []})));
    assert_eq!(request["auth"]["type"], "none");
    assert_eq!(request["headers"], json!([]));
}

#[test]
fn swaggers_application_flow_is_the_client_credentials_grant() {
    let draft = swagger(json!({
        "securityDefinitions": {
            "app": {"type": "oauth2", "flow": "application", "tokenUrl": "https://h.test/token"},
        },
        "paths": {"/a": {"post": {"security": [{"app": ["read", "write"]}]}}},
    }));
    let auth = &only_request(&draft)["auth"];

    assert_eq!(auth["grant"], "clientCredentials");
    assert_eq!(auth["scope"], "read write");
    assert_eq!(auth["clientSecret"], "{{app.clientSecret}}");
}

#[test]
fn folders_follow_the_order_of_the_declared_tags() {
    let draft = openapi(json!({
        "tags": [{"name": "Unused"}, {"name": "Users"}],
        "paths": {"/a": {"get": {}, "put": {"tags": ["Orders"]}, "post": {"tags": ["Users"]}}},
    }));
    let children = draft.project.unwrap().children;
    let names: Vec<_> = children.iter().map(|node| node.fields.name()).collect();
    assert_eq!(names, ["Users", "Orders", "GET /a"]);
}

#[test]
fn an_older_swagger_is_refused() {
    assert_eq!(
        refusal(json!({"swagger": "1.2", "paths": {}})),
        "`swagger` must be a version 2, such as 2.0."
    );
}

#[test]
fn paths_that_are_a_list_are_refused() {
    assert_eq!(
        refusal(json!({"openapi": "3.0.0", "paths": []})),
        "`paths` must be an object."
    );
}

#[test]
fn a_large_operation_that_many_paths_share_is_refused() {
    let mut paths = Map::new();
    for index in 0..200 {
        paths.insert(format!("/{index}"), json!({"$ref": "#/x-big"}));
    }
    let big = json!({"get": {"description": "x".repeat(1 << 20)}});

    assert_eq!(
        refusal(json!({"openapi": "3.0.0", "paths": paths, "x-big": big})),
        "GET /127: the parts that this file repeats add up to more than 128 MiB. Import it in \
         pieces."
    );
}
