use serde_json::{Value, json};

use super::read;
use crate::formats::{
    draft::Draft,
    testing::view::{requests, rows, variables, warnings},
};

fn version_4(resources: Value) -> Value {
    json!({"_type": "export", "__export_format": 4, "resources": resources})
}

#[track_caller]
fn version_5(collection: Value) -> Draft {
    read(&json!({"type": "collection.insomnia.rest/5.0", "collection": collection})).unwrap()
}

/// A collection of one request, `Ask`, with these fields.
#[track_caller]
fn with_request(mut fields: Value) -> Draft {
    fields["name"] = "Ask".into();
    fields["method"] = "POST".into();
    version_5(json!([fields]))
}

#[track_caller]
fn request(fields: Value) -> Value {
    requests(&with_request(fields)).remove(0)
}

fn folder(id: usize, parent: usize) -> Value {
    json!({"_type": "request_group", "_id": id.to_string(), "parentId": parent.to_string()})
}

#[test]
fn version_4_is_put_in_order_under_its_parents() {
    let export = version_4(json!([
        {"_type": "request", "_id": "r2", "parentId": "f", "metaSortKey": 2, "name": "Me"},
        {"_type": "request", "_id": "r1", "parentId": "f", "metaSortKey": -1, "name": "Login"},
        {"_type": "request_group", "_id": "f", "parentId": "w", "name": "Users"},
        {"_type": "workspace", "_id": "w", "name": "Shop"},
    ]));
    let project = read(&export).unwrap().project.unwrap();
    let folder = &project.children[0];

    assert_eq!(project.fields.name(), "Shop");
    assert_eq!(folder.fields.name(), "Users");
    assert_eq!(folder.children[0].fields.name(), "Login");
    assert_eq!(folder.children[1].fields.name(), "Me");
}

#[test]
fn version_4_skips_other_protocols_with_a_warning() {
    let export = version_4(json!([
        {"_type": "request_group", "_id": "f", "name": "Users"},
        {"_type": "grpc_request", "_id": "g", "parentId": "f", "name": "Stream"},
    ]));
    assert_eq!(
        warnings(&read(&export).unwrap()),
        "Users / Stream: requests that are not HTTP are not imported."
    );
}

#[test]
fn version_5_skips_other_protocols_with_a_warning() {
    let draft = version_5(
        json!([{"name": "Live", "url": "ws://h.test", "meta": {"id": "socketio-req_1"}}]),
    );
    assert_eq!(
        warnings(&draft),
        "Live: requests that are not HTTP are not imported."
    );
}

fn first_request(export: &Value) -> Value {
    json!(read(export).unwrap().project.unwrap().children[0].fields)
}

#[test]
fn version_4_has_a_websocket_with_its_payload() {
    let request = first_request(&version_4(json!([
        {"_type": "websocket_request", "_id": "s", "name": "Chat", "url": "h.test/chat"},
        {"_type": "websocket_payload", "_id": "p", "parentId": "s", "value": "join {{ _.room }}"},
    ])));

    assert_eq!(request["url"], "ws://h.test/chat");
    assert_eq!(
        request["messages"],
        json!([{"text": "join {{room}}", "enabled": true}])
    );
}

#[test]
fn version_5_has_a_websocket() {
    let draft =
        version_5(json!([{"name": "Live", "url": "wss://h.test", "meta": {"id": "ws-req_1"}}]));

    assert_eq!(warnings(&draft), "");
    assert_eq!(
        json!(draft.project.unwrap().children[0].fields)["url"],
        "wss://h.test"
    );
}

#[test]
fn parents_that_loop_are_skipped_with_a_warning() {
    let export = version_4(json!([folder(1, 2), folder(2, 1)]));
    assert_eq!(
        warnings(&read(&export).unwrap()),
        "The export: resources that are each other's parents are skipped."
    );
}

#[test]
fn a_very_long_chain_of_parents_is_refused() {
    let export = version_4((1..10_000).map(|id| folder(id, id - 1)).collect());
    assert_eq!(
        read(&export).err().unwrap().to_string(),
        "`resources` nests more than 100 deep."
    );
}

#[test]
fn nested_environment_data_is_named_by_its_path() {
    let base = json!({"api": {"base": "h.test"}, "ids": [7]});
    let staging = json!({"api": {"base": "{{ _.ids[0] }}"}});
    let export = version_4(json!([
        {"_type": "workspace", "_id": "w"},
        {"_type": "environment", "_id": "e", "parentId": "w", "data": base},
        {"_type": "environment", "_id": "s", "parentId": "e", "name": "Staging", "data": staging},
    ]));
    let draft = read(&export).unwrap();

    assert_eq!(variables(&draft.environments[0]), ["api.base={{ids.0}}"]);
    assert_eq!(
        variables(&draft.project.unwrap()),
        ["api.base=h.test", "ids.0=7"]
    );
}

#[test]
fn a_file_of_environments_makes_no_project() {
    let file = json!({
        "type": "environment.insomnia.rest/5.0",
        "name": "Shared",
        "environments": {
            "data": {"a": 1, "b": 1},
            "subEnvironments": [{"name": "Live", "data": {"b": 2}}],
        },
    });
    let draft = read(&file).unwrap();

    assert!(draft.project.is_none());
    assert_eq!(draft.environments.len(), 2);
    assert_eq!(variables(&draft.environments[0]), ["a=1", "b=1"]);
    assert_eq!(variables(&draft.environments[1]), ["b=2", "a=1"]);
}

#[test]
fn a_request_gets_the_folder_headers_that_it_does_not_set() {
    let draft = version_5(json!([{
        "headers": [{"name": "X-A", "value": "folder"}, {"name": "x-b", "value": "folder"}],
        "children": [{"method": "GET", "headers": [{"name": "X-B", "value": "own"}]}],
    }]));
    assert_eq!(
        rows(&requests(&draft)[0]["headers"]),
        ["X-A=folder", "X-B=own"]
    );
}

#[test]
fn variables_and_known_tags_become_placeholders() {
    let request = request(json!({"url": "{{ _.api['base'] }}/{% uuid 'v4' %}{# note #}"}));
    assert_eq!(request["url"], "{{api.base}}/{{$uuid}}");
}

#[test]
fn an_unknown_tag_gets_a_stand_in() {
    let draft = with_request(json!({"url": "{% prompt 'Code' %}"}));
    assert_eq!(requests(&draft)[0]["url"], "{{promptTag}}");
    assert_eq!(
        warnings(&draft),
        "Ask: a `prompt` tag has no counterpart here. Define `promptTag` in its place."
    );
}

#[test]
fn a_response_tag_becomes_a_capture_of_the_other_request() {
    let tag = "{% response 'body', 'r1', 'b64::JC50b2tlbg==::46b', 'when-expired', 60 %}";
    let requests = requests(&version_5(json!([
        {"name": "Login", "method": "POST", "meta": {"id": "r1"}},
        {"name": "Me", "method": "GET", "authentication": {"type": "bearer", "token": tag}},
    ])));
    let capture = json!({
        "name": "Login.token",
        "from": "json",
        "expr": "$.token",
        "secret": true,
        "expiresIn": 60,
        "auto": true,
    });

    assert_eq!(requests[0]["captures"], json!([capture]));
    assert_eq!(requests[1]["auth"]["token"], "{{Login.token}}");
}

#[test]
fn parameters_become_rows_that_are_not_encoded_twice() {
    let request = request(json!({
        "pathParameters": [{"name": "id", "value": 7}],
        "parameters": [
            {"name": "q", "value": "a%20b c"},
            {"name": "off", "value": "1", "disabled": true},
        ],
    }));
    assert_eq!(rows(&request["path"]), ["id=7"]);
    assert_eq!(rows(&request["query"]), ["q=a b c", "#off=1"]);
}

#[test]
fn a_body_that_is_not_rendered_keeps_its_braces_as_text() {
    let request = request(json!({
        "body": {"mimeType": "application/json", "text": r#"{"a": "{{b}}"}"#},
        "settingDisableRenderRequestBody": true,
    }));
    assert_eq!(request["body"]["text"], r#"{"a": "{{\b}}"}"#);
}

#[test]
fn a_graphql_body_is_split_into_its_query_and_variables() {
    let text = r#"{"query":"{ a }","variables":{"b":"{{ _.b }}"}}"#;
    let request = request(json!({"body": {"mimeType": "application/graphql", "text": text}}));
    assert_eq!(
        request["body"],
        json!({"type": "graphql", "query": "{ a }", "variables": r#"{"b":"{{b}}"}"#})
    );
}

#[test]
fn redirects_can_be_turned_off() {
    let request = request(json!({"settings": {"followRedirects": "off"}}));
    assert_eq!(request["settings"]["followRedirects"], false);
}

#[test]
fn a_script_runs_with_insomnia_as_a_name_for_pm() {
    let draft = with_request(json!({"scripts": {"afterResponse": "insomnia.test()"}}));
    assert_eq!(
        requests(&draft)[0]["scripts"]["post"],
        "var insomnia = pm;\ninsomnia.test()"
    );
    assert_eq!(
        warnings(&draft),
        "Ask: its script runs with `insomnia` as a name for `pm`. What only Insomnia has will fail."
    );
}

#[test]
fn a_request_without_auth_inherits_it() {
    assert_eq!(request(json!({}))["auth"]["type"], "inherit");
}

#[test]
fn auth_that_is_not_supported_is_a_warning() {
    let draft = with_request(json!({"authentication": {"type": "hawk"}}));
    assert_eq!(requests(&draft)[0]["auth"]["type"], "none");
    assert_eq!(
        warnings(&draft),
        "Ask: hawk auth is not supported, so none is sent."
    );
}
