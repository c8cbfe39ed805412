use serde_json::{Value, json};

use super::write;
use crate::{
    formats::{
        read::Purpose,
        testing::{import, parsed, read_as, refusal, requests, stored, variables, warnings},
    },
    model::{Code, Row},
};

fn collection(items: Value) -> Value {
    json!({"info": {"name": "Orders"}, "item": items})
}

fn request_as(request: Value, purpose: Purpose) -> Value {
    json!(
        requests(&read_as(
            collection(json!([{"name": "A", "request": request}])),
            purpose
        ))[0]
    )
}

fn request(request: Value) -> Value {
    request_as(request, Purpose::Store)
}

fn as_typed(name: &str, value: &str) -> Row {
    Row {
        encode: false,
        ..Row::new(name, value)
    }
}

#[test]
fn a_url_may_be_text_parts_or_only_raw() {
    for url in [
        json!("https://a.test:81/x/y?q=1#top"),
        json!({"raw": "https://a.test:81/x/y?q=1"}),
        json!({"protocol": "https", "host": "a.test", "port": 81, "path": "/x/y", "query": [{"key": "q", "value": 1}]}),
        json!({"raw": "stale", "protocol": "https", "host": ["a", "test"], "port": "81",
               "path": ["x", {"value": "y"}], "query": [{"key": "q", "value": "1"}, {"key": null, "value": null}]}),
    ] {
        let read = request(
            json!({"url": url, "method": null, "header": null, "body": null, "auth": null}),
        );
        assert_eq!(
            json!([read["method"], read["url"], read["query"]]),
            json!(["GET", "https://a.test:81/x/y", [Row::new("q", "1")]])
        );
    }
}

#[test]
fn query_and_path_text_goes_as_written() {
    let rows = [
        as_typed("q", "a%20b+c"),
        as_typed("flag", ""),
        Row::new("e", ""),
        as_typed("a[]=", ""),
        as_typed("v", "{{v}}"),
    ];
    assert_eq!(
        request(json!("h?q=a%20b+c&flag&e=&a[]=&v={{v}}"))["query"],
        json!(rows)
    );
    let variable = json!([{"id": "a", "value": "x/y"}, {"key": "b", "value": ""}]);
    let read = request(
        json!({"url": {"host": ["h"], "query": [{"key": "a=b", "value": "c&d"}], "variable": variable}}),
    );
    assert_eq!(read["query"], json!([as_typed("a%3Db", "c%26d")]));
    assert_eq!(
        read["path"],
        json!([
            as_typed("a", "x/y"),
            Row {
                enabled: false,
                ..Row::new("b", "")
            }
        ])
    );
}

#[test]
fn a_body_has_the_type_that_postman_gives_it() {
    let raw = |language: Value| json!({"mode": "raw", "raw": "{}", "options": {"raw": {"language": language}}});
    let text = |media: &str| json!({"type": "text", "text": "{}", "contentType": media});
    let (typed, json) = (
        json!("Content-Type: application/json"),
        json!({"type": "json", "text": "{}"}),
    );
    let parts = json!([{"key": "f", "type": "file", "src": ["a/b.png", "c"]}, {"key": "g", "type": "file"}]);
    let files = json!([
        {"name": "f", "value": "", "enabled": true, "fileName": "a/b.png"},
        {"name": "f", "value": "", "enabled": true, "fileName": "c"},
        {"name": "g", "value": "", "enabled": false, "fileName": ""},
    ]);
    for (body, header, want) in [
        (raw(json!("json")), Value::Null, json.clone()),
        (raw(Value::Null), typed.clone(), json),
        (raw(Value::Null), Value::Null, text("text/plain")),
        (raw(json!("xml")), typed, text("application/xml")),
        (
            json!({"mode": "raw", "raw": ""}),
            Value::Null,
            json!({"type": "none"}),
        ),
        (
            json!({"mode": "raw", "raw": "a", "disabled": true}),
            Value::Null,
            json!({"type": "none"}),
        ),
        (
            json!({"mode": "urlencoded", "urlencoded": [{"key": "a", "value": "%41"}]}),
            Value::Null,
            json!({"type": "form", "fields": [Row::new("a", "%41")]}),
        ),
        (
            json!({"mode": "formdata", "formdata": parts}),
            Value::Null,
            json!({"type": "multipart", "fields": files}),
        ),
    ] {
        assert_eq!(
            request(json!({"method": "post", "body": body, "header": header}))["body"],
            want
        );
    }
}

#[test]
fn a_run_fills_values_into_json_as_they_are_unless_it_has_comments() {
    for (raw, want) in [
        (r#"{"a": "\"//{{a}}"}"#, "text"),
        (r#"{"a": "\\"} // note"#, "json"),
    ] {
        let body = json!({"mode": "raw", "raw": raw, "options": {"raw": {"language": "json"}}});
        assert_eq!(
            request_as(json!({"method": "POST", "body": body}), Purpose::Run)["body"]["type"],
            want
        );
    }
}

#[test]
fn settings_and_auth_are_inherited() {
    let get = json!({"header": [{"key": "authorization", "value": "{{old}}"}], "body": {"mode": "raw", "raw": "a"}});
    let mut open = get.clone();
    open["auth"] = json!({"type": "noauth"});
    let mut file = collection(json!([
        {"name": "F", "protocolProfileBehavior": {"disableBodyPruning": true, "followRedirects": false}, "item": [{"name": "A", "request": get}]},
        {"name": "B", "request": open},
    ]));
    file["auth"] = json!({"type": "basic", "basic": [{"key": "username", "value": "ada"}]});
    let draft = import(json!({"collection": file}));
    let facts = requests(&draft).into_iter().map(|it| {
        json!([
            it.auth.kind(),
            it.headers[0].enabled,
            json!(it.body)["type"],
            it.settings.follow_redirects
        ])
    });
    assert_eq!(
        facts.collect::<Value>(),
        json!([
            ["inherit", false, "text", false],
            ["none", true, "none", true]
        ])
    );
    let lost = warnings(&draft, Code::NotImported);
    assert!(
        lost[0].starts_with("F / A: the row `Authorization`") && lost[1].starts_with("B: the body"),
        "{lost:?}"
    );
}

#[test]
fn oauth_fetches_a_token_only_when_stored_and_when_no_variable_holds_one() {
    let kind = |token: &str, purpose| {
        let oauth = json!({"grant_type": "client_credentials", "accessTokenUrl": "h/token", "accessToken": token});
        request_as(
            json!({"auth": {"type": "oauth2", "oauth2": oauth}}),
            purpose,
        )["auth"]["type"]
            .clone()
    };
    let kinds = [Purpose::Store, Purpose::Run]
        .map(|purpose| ["", "fake", "{{token}}"].map(|token| kind(token, purpose)));
    assert_eq!(
        json!(kinds),
        json!([["oauth2", "oauth2", "bearer"], ["none", "bearer", "bearer"]])
    );
}

#[test]
fn what_is_left_out_is_named_by_its_place() {
    let draft = import(collection(json!([
        {"name": "F", "item": [{"name": "Nothing"}, null, {"name": "Socket", "request": "wss://h"}]},
        {"name": "A", "request": {"auth": {"type": "hawk"}}, "response": [{}], "event": [
            {"listen": "test", "script": {"exec": "off()"}, "disabled": true}, {"listen": "test", "script": {"exec": ["a()", "b()"]}}]},
    ])));
    let places: Vec<_> = warnings(&draft, Code::NotImported)
        .iter()
        .filter_map(|it| it.split(':').next())
        .collect();
    assert_eq!(
        places,
        ["F / Nothing", "F / item 2", "F / Socket", "A", "A", "A"]
    );
    assert_eq!(
        requests(&draft)
            .iter()
            .map(|it| it.scripts.post.as_str())
            .collect::<Vec<_>>(),
        ["a()\nb()"]
    );
}

#[test]
fn an_environment_keeps_the_last_enabled_value_of_a_name() {
    let values = json!([
        {"key": "a", "value": 1}, {"key": "a", "value": 2}, {"key": "a", "value": 3, "enabled": false},
        {"key": "b", "value": "fake", "type": "secret"},
    ]);
    for (file, format) in [
        (
            json!({"name": "Staging", "values": values}),
            "postmanEnvironment",
        ),
        (
            json!({"environment": {"values": values}}),
            "postmanEnvironment",
        ),
        (
            json!({"values": values, "_postman_variable_scope": "globals"}),
            "postmanGlobals",
        ),
        (values.clone(), "postmanGlobals"),
    ] {
        let draft = import(file);
        assert_eq!((draft.format, draft.project.is_none()), (format, true));
        assert_eq!(variables(&draft.environments[0]), ["a=2", "secret b=fake"]);
    }
}

#[test]
fn a_broken_or_unknown_file_is_refused_with_its_place() {
    for (file, want) in [
        (" \n", "empty"),
        ("{\"item\": [\n\"fake-secret", "line 2"),
        (
            r#"{"item": [{"item": []}, {"item": "fake-secret"}]}"#,
            "`item[1].item`",
        ),
        (r#"{"values": ["fake-secret"]}"#, "`values[0]`"),
        (r#"{"id": "a", "requests": []}"#, "version 1"),
        (r#"{"a": "fake-secret"}"#, "no known format"),
        ("\nfake-secret, and more", "Line 2"),
        ("openapi: 3.0.0\na: [\"fake-secret\nb: 1", "line "),
    ] {
        let message = refusal(file);
        assert!(
            message.contains(want) && !message.contains("fake-secret"),
            "{message}"
        );
    }
}

#[test]
fn an_imported_collection_is_exported_with_its_old_names_and_no_secret() {
    let url = json!({"raw": "https://a.test:81/:id?q=a%20b&flag&a[]=", "protocol": "https", "host": ["a", "test"], "port": "81",
        "path": [":id"], "query": [{"key": "q", "value": "a%20b"}, {"key": "flag", "value": null}, {"key": "a[]", "value": ""}],
        "variable": [{"key": "id", "value": "{{user id}}"}]});
    let body = json!({"mode": "raw", "raw": "<a/>", "options": {"raw": {"language": "xml"}}});
    let mut request = json!({"method": "GET", "url": url, "header": [{"key": "A", "value": "1", "disabled": true}], "body": body});
    request["auth"] = json!({"type": "bearer", "bearer": [{"key": "token", "value": "fake-secret", "type": "string"}]});
    let item = json!({"name": "A", "request": request, "protocolProfileBehavior": {"disableBodyPruning": true}});
    let mut file = collection(json!([{"name": "Empty", "item": []}, item]));
    file["variable"] = json!([{"key": "user id", "value": "7"}]);

    let written = parsed(&write(&stored(import(&file))));
    file["item"][1]["request"]["auth"]["bearer"][0]["value"] = "{{authToken}}".into();
    assert_eq!(written["item"], file["item"]);
    let secret = json!({"key": "authToken", "value": "", "type": "string", "secret": true});
    assert_eq!(
        written["variable"],
        json!([{"key": "user id", "value": "7", "type": "string"}, secret])
    );
}

#[test]
fn an_export_encodes_rows_and_turns_checks_into_a_script() {
    let item = json!({
        "name": "A", "url": "{{ base }}/x?a=1", "query": [{"name": "q", "value": "a+b&{{$uuid}}"}],
        "captures": [{"name": "id", "from": "json", "expr": "$.items[0].id"}],
        "assertions": [{"from": "status", "op": "lt", "value": 300}, {"from": "json", "expr": "$..a", "op": "exists"}],
    });
    let written = parsed(&write(&stored(import(
        json!({"hushpost": 1, "project": {"name": "P", "items": [item]}}),
    ))));
    assert_eq!(
        written["item"][0]["request"]["url"]["raw"],
        "{{base}}/x?a=1&q=a%2Bb%26{{$guid}}"
    );
    let line = |index: usize| {
        written["item"][0]["event"][0]["script"]["exec"][index]
            .as_str()
            .unwrap()
    };
    assert!(line(0).contains(r#""items[0].id""#) && line(1).contains("below(Number(300))"));
    assert!(line(2).starts_with("pm.test.skip("));
}

#[test]
fn a_lone_object_is_a_list_of_one() {
    let (row, event) = (
        json!({"key": "a", "value": "1"}),
        json!({"listen": "test", "script": {"exec": "check()"}}),
    );
    for mode in ["urlencoded", "formdata"] {
        let request = json!({"method": "POST", "url": {"raw": "h/:a", "variable": row}, "body": {"mode": mode, mode: row}});
        let draft = import(collection(
            json!([{"name": "A", "request": request, "event": event}]),
        ));
        let read = json!(requests(&draft)[0]);
        let found = json!([
            read["scripts"]["post"],
            read["path"][0]["value"],
            read["body"]["fields"][0]["value"]
        ]);
        assert_eq!(found, json!(["check()", "1", "1"]));
    }
}
