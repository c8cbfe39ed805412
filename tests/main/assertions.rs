//! Assertions without code, and captures that log in by themselves.

use crate::support::*;

#[test]
fn each_operator_passes_and_fails() {
    let w = World::new();
    w.var(&w.project, "who", "Zoë");
    w.api.on(
        "/x",
        Reply::bytes(r#"{"id":9007199254740993,"name":"Zoë","tags":["a"]}"#).header("X-Count", "3"),
    );
    let (id, near): (u64, u64) = (9007199254740993, 9007199254740992);
    let cases = [
        ("status", "", "eq", json!(200), json!(201)),
        ("json", "$.id", "eq", json!(id), json!(near)),
        ("json", "$.name", "eq", json!("{{who}}"), json!("Li")),
        ("json", "$.name", "ne", json!("Li"), json!("Zoë")),
        ("header", "x-count", "lt", json!(10), json!(3)),
        ("durationMs", "", "gt", json!(-1), json!(1e9)),
        ("json", "$.tags", "contains", json!("a"), json!("b")),
        ("body", "", "matches", json!("^\\{\"id\":\\d+"), json!("^x")),
        (
            "regex",
            "\"name\":\"(\\w+)\"",
            "eq",
            json!("Zoë"),
            json!("name"),
        ),
        ("json", "$.none", "exists", json!(false), json!(true)),
        ("json", "$.tags", "type", json!("array"), json!("object")),
        (
            "json",
            "$",
            "schema",
            json!({"required": ["id"]}),
            json!({"required": ["none"]}),
        ),
    ];
    let both = |(from, expr, op, right, wrong): &(_, _, _, Value, Value)| {
        [right, wrong].map(|value| json!({"from": from, "expr": expr, "op": op, "value": value}))
    };
    let results =
        w.send(json!({"assertions": cases.iter().flat_map(both).collect::<Value>()}))["assertions"]
            .take();
    assert_eq!(
        results.each("passed"),
        json!([true, false].repeat(cases.len())),
        "{results:#}"
    );
    assert_eq!(results[0]["name"], "status eq 200");
}

#[test]
fn an_auto_capture_logs_in_once_and_again_when_its_token_is_gone() {
    let w = World::new();
    w.api.on("/login", Reply::json(json!({"token": CANARY})));
    let capture =
        json!({"name": "token", "from": "json", "expr": "$.token", "secret": true, "auto": true});
    let login = w.request(json!({"url": "{{base}}/login", "captures": [capture]}));
    let request = w.request(json!({"auth": {"type": "bearer", "token": "{{token}}"}}));
    w.execute(&request, json!({}));
    w.execute(&request, json!({}));
    w.delete(&w.at("outputs"));
    w.execute(&request, json!({}));
    assert_eq!(w.api.paths(), ["/login", "/x", "/x", "/login", "/x"]);
    assert_eq!(
        w.api.last().header("Authorization"),
        format!("Bearer {CANARY}")
    );
    assert_eq!(
        w.items(&format!("/requests/{login}/executions"))
            .list()
            .len(),
        2
    );
    w.assert_nowhere(CANARY);
}
