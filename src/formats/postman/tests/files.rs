use serde_json::{Value, json};

use super::{collection, imported_request};
use crate::{
    formats::testing::{import, refusal, requests, variables, warnings},
    model::{Auth, Body, Code},
};

fn values() -> Value {
    json!([{"key": "a", "value": 1}, {"key": "b", "value": "fake", "type": "secret"}])
}

#[track_caller]
fn assert_reads_the_values(file: Value, format: &str) {
    let draft = import(file);

    assert_eq!(draft.format.name(), format);
    assert!(draft.project.is_none());
    assert_eq!(variables(&draft.environments[0]), ["a=1", "secret b=fake"]);
}

#[test]
fn an_environment_may_be_bare_or_wrapped() {
    let bare = json!({"name": "Staging", "values": values()});
    let wrapped = json!({"environment": bare});

    assert_reads_the_values(bare, "postmanEnvironment");
    assert_reads_the_values(wrapped, "postmanEnvironment");
}

#[test]
fn globals_are_told_by_their_scope_or_by_being_a_bare_list() {
    let with_scope = json!({"values": values(), "_postman_variable_scope": "globals"});

    assert_reads_the_values(with_scope, "postmanGlobals");
    assert_reads_the_values(values(), "postmanGlobals");
}

#[test]
fn an_environment_keeps_the_last_enabled_value_of_a_name() {
    let draft = import(json!({"values": [
        {"key": "a", "value": 1},
        {"key": "a", "value": 2},
        {"key": "a", "value": 3, "enabled": false},
    ]}));

    assert_eq!(variables(&draft.environments[0]), ["a=2"]);
}

#[test]
fn the_secret_type_is_read_in_any_case() {
    let draft = import(json!({"values": [{"key": "a", "value": "fake", "type": "Secret "}]}));

    assert_eq!(variables(&draft.environments[0]), ["secret a=fake"]);
}

#[test]
fn the_number_of_redirects_may_be_text_or_have_a_point() {
    for count in [json!(3), json!(3.0), json!("3")] {
        let item = json!({"request": "h", "protocolProfileBehavior": {"maxRedirects": count}});

        let draft = import(collection(json!([item])));

        assert_eq!(requests(&draft)[0].settings.max_redirects, 3, "{count}");
    }
}

#[test]
fn a_collection_may_be_wrapped() {
    let file = json!({"collection": collection(json!([{"name": "A", "request": "h"}]))});

    assert_eq!(requests(&import(file))[0].name, "A");
}

#[test]
fn members_that_are_null_have_their_defaults() {
    let given = json!({"method": null, "header": null, "body": null, "auth": null});

    let request = imported_request(given);

    assert_eq!(request.method, "GET");
    assert_eq!(request.headers, []);
    assert_eq!(request.body, Body::None {});
    assert_eq!(request.auth, Auth::Inherit {});
}

#[test]
fn a_request_inherits_the_settings_of_its_folder() {
    let folder = json!({
        "protocolProfileBehavior": {"followRedirects": false},
        "item": [{"request": "h/inside"}],
    });

    let draft = import(collection(json!([folder, {"request": "h/outside"}])));

    assert!(!requests(&draft)[0].settings.follow_redirects);
    assert!(requests(&draft)[1].settings.follow_redirects);
}

#[test]
fn an_item_that_is_no_http_request_is_left_out_and_named_by_its_place() {
    let items = json!([{"name": "Nothing"}, null, {"name": "Socket", "request": "wss://h"}]);

    let draft = import(collection(json!([{"name": "F", "item": items}])));

    assert!(requests(&draft).is_empty());
    assert_eq!(
        warnings(&draft, Code::NotImported),
        [
            "F / Nothing: it has no request, and is left out.",
            "F / item 2: it has no request, and is left out.",
            "F / Socket: it is not an HTTP request, and is left out.",
        ]
    );
}

#[test]
fn each_part_of_a_request_that_is_left_out_gets_a_warning() {
    let draft = import(collection(json!([{
        "name": "A",
        "request": {"auth": {"type": "hawk"}},
        "event": [{"listen": "test", "script": {"exec": "off()"}, "disabled": true}],
    }])));

    assert_eq!(requests(&draft)[0].scripts.post, "");
    assert_eq!(
        warnings(&draft, Code::NotImported),
        [
            "A: auth of the type `hawk` is not supported, and is left out.",
            "A: a disabled script is left out.",
        ]
    );
}

#[test]
fn a_lone_event_is_a_list_of_one_and_its_lines_are_joined() {
    let event = json!({"listen": "test", "script": {"exec": ["a()", "b()"]}});

    let draft = import(collection(json!([{"request": "h", "event": event}])));

    assert_eq!(requests(&draft)[0].scripts.post, "a()\nb()");
}

#[test]
fn items_that_are_no_list_are_refused_with_their_path() {
    assert_eq!(
        refusal(r#"{"item": [{"item": []}, {"item": "fake-secret"}]}"#),
        "`item[1].item` of the Postman collection must be a list."
    );
}

#[test]
fn a_value_that_is_no_object_is_refused_with_its_path() {
    assert_eq!(
        refusal(r#"{"values": ["fake-secret"]}"#),
        "`values[0]` must be an object with `key` and `value`."
    );
}

#[test]
fn a_collection_of_version_1_is_refused() {
    assert_eq!(
        refusal(r#"{"id": "a", "requests": []}"#),
        "The file is a Postman collection of version 1. \
         Export each collection from Postman as Collection v2.1."
    );
}
