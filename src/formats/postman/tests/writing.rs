use serde_json::{Value, json};

use super::collection;
use crate::formats::{
    postman::write,
    testing::{import, parsed, stored},
};

/// Imports a file and exports it as a collection.
fn exported(file: &Value) -> Value {
    parsed(&write(&stored(import(file))))
}

/// The collection's item for a request that is given with the API's fields.
fn exported_item(request: Value) -> Value {
    let file = json!({"hushpost": 1, "project": {"name": "P", "items": [request]}});
    exported(&file)["item"][0].clone()
}

fn test_script(item: &Value) -> &Value {
    &item["event"][0]["script"]["exec"]
}

#[test]
fn imported_items_are_exported_as_they_were() {
    let url = json!({
        "raw": "https://a.test:81/:id?q=a%20b&flag&a[]=",
        "protocol": "https",
        "host": ["a", "test"],
        "port": "81",
        "path": [":id"],
        "query": [
            {"key": "q", "value": "a%20b"},
            {"key": "flag", "value": null},
            {"key": "a[]", "value": ""},
        ],
        "variable": [{"key": "id", "value": "7"}],
    });
    let request = json!({
        "name": "A",
        "request": {
            "method": "GET",
            "url": url,
            "header": [{"key": "A", "value": "1", "disabled": true}],
            "body": {"mode": "raw", "raw": "<a/>", "options": {"raw": {"language": "xml"}}},
        },
        "protocolProfileBehavior": {"disableBodyPruning": true},
    });
    let file = collection(json!([{"name": "Empty", "item": []}, request]));

    assert_eq!(exported(&file)["item"], file["item"]);
}

#[test]
fn a_renamed_variable_gets_its_old_name_back() {
    let mut file = collection(json!([{"request": "h/{{user id}}"}]));
    file["variable"] = json!([{"key": "user id", "value": "7", "type": "string"}]);

    let written = exported(&file);

    assert_eq!(written["variable"], file["variable"]);
    assert_eq!(written["item"][0]["request"]["url"]["raw"], "h/{{user id}}");
}

#[test]
fn a_secret_of_a_request_becomes_an_empty_variable_of_the_collection() {
    let auth = json!({"type": "bearer", "bearer": {"token": "fake-secret"}});

    let written = exported(&collection(json!([{"request": {"auth": auth}}])));

    assert_eq!(
        written["item"][0]["request"]["auth"]["bearer"],
        json!([{"key": "token", "value": "{{authToken}}", "type": "string"}])
    );
    assert_eq!(
        written["variable"],
        json!([{"key": "authToken", "value": "", "type": "string", "secret": true}])
    );
}

#[test]
fn query_rows_are_encoded_and_placeholders_respelled() {
    let item = exported_item(json!({
        "url": "{{ base }}/x?a=1",
        "query": [{"name": "q", "value": "a+b&{{$uuid}}"}],
    }));

    let raw = &item["request"]["url"]["raw"];
    assert_eq!(raw, "{{base}}/x?a=1&q=a%2Bb%26{{$guid}}");
}

#[test]
fn a_capture_becomes_a_line_of_the_test_script() {
    let capture = json!({"name": "id", "from": "json", "expr": "$.items[0].id"});

    let item = exported_item(json!({"captures": [capture]}));

    let expected = concat!(
        r#"try { const it = require("lodash").get(pm.response.json(), "items[0].id"); "#,
        r#"if (it !== undefined) "#,
        r#"pm.environment.set("id", typeof it === "object" ? JSON.stringify(it) : it); } "#,
        r#"catch (error) { console.warn(error); }"#,
    );
    assert_eq!(*test_script(&item), json!([expected]));
}

#[test]
fn an_assertion_becomes_a_test() {
    let assertion = json!({"from": "status", "op": "lt", "value": 300});

    let item = exported_item(json!({"assertions": [assertion]}));

    let expected = concat!(
        r#"pm.test("status lt 300", () => { const it = pm.response.code; pm.expect(it).to.exist; "#,
        r#"pm.expect(Number(it)).to.be.below(Number(300)); });"#,
    );
    assert_eq!(*test_script(&item), json!([expected]));
}

#[test]
fn an_assertion_that_lodash_cannot_follow_becomes_a_skipped_test() {
    let assertion = json!({"from": "json", "expr": "$..a", "op": "exists"});

    let item = exported_item(json!({"assertions": [assertion]}));

    let expected = r#"pm.test.skip("json $..a exists"); // Its path was not exported."#;
    assert_eq!(*test_script(&item), json!([expected]));
}

#[test]
fn the_parts_of_a_multipart_body_have_a_value_or_a_source() {
    let fields = json!([{"name": "a", "value": "1"}, {"name": "f", "fileName": "b.png"}]);

    let item = exported_item(json!({"body": {"type": "multipart", "fields": fields}}));

    assert_eq!(
        item["request"]["body"]["formdata"].to_string(),
        r#"[{"key":"a","value":"1","type":"text"},{"key":"f","src":"b.png","type":"file"}]"#
    );
}
