//! Assertions without code.

use crate::support::*;

/// A value that the response meets, and one that it does not.
struct Values {
    right: Value,
    wrong: Value,
}

fn right_and_wrong(right: impl Into<Value>, wrong: impl Into<Value>) -> Values {
    Values {
        right: right.into(),
        wrong: wrong.into(),
    }
}

#[test]
fn each_operator_passes_and_fails() {
    let world = World::new();
    world.var(&world.project, "who", "Zoë");
    let body = r#"{"id":9007199254740993,"name":"Zoë","tags":["a"]}"#;
    let reply = Reply::bytes(body).header("X-Count", "3");
    world.api.on("/x", reply);

    let cases = [
        case(
            "eq on the status",
            json!({"from": "status", "op": "eq"}),
            right_and_wrong(200, 201),
        ),
        case(
            "eq on a number that a float cannot hold",
            json!({"from": "json", "expr": "$.id", "op": "eq"}),
            right_and_wrong(9007199254740993_u64, 9007199254740992_u64),
        ),
        case(
            "eq with a placeholder",
            json!({"from": "json", "expr": "$.name", "op": "eq"}),
            right_and_wrong("{{who}}", "Li"),
        ),
        case(
            "eq on a pattern's group",
            json!({"from": "regex", "expr": r#""name":"(\w+)""#, "op": "eq"}),
            right_and_wrong("Zoë", "name"),
        ),
        case(
            "ne",
            json!({"from": "json", "expr": "$.name", "op": "ne"}),
            right_and_wrong("Li", "Zoë"),
        ),
        case(
            "lt on a header",
            json!({"from": "header", "expr": "x-count", "op": "lt"}),
            right_and_wrong(10, 3),
        ),
        case(
            "gt on the duration",
            json!({"from": "durationMs", "op": "gt"}),
            right_and_wrong(-1, 1e9),
        ),
        case(
            "contains",
            json!({"from": "json", "expr": "$.tags", "op": "contains"}),
            right_and_wrong("a", "b"),
        ),
        case(
            "matches",
            json!({"from": "body", "op": "matches"}),
            right_and_wrong(r#"^\{"id":\d+"#, "^x"),
        ),
        case(
            "exists",
            json!({"from": "json", "expr": "$.none", "op": "exists"}),
            right_and_wrong(false, true),
        ),
        case(
            "type",
            json!({"from": "json", "expr": "$.tags", "op": "type"}),
            right_and_wrong("array", "object"),
        ),
        case(
            "schema",
            json!({"from": "json", "expr": "$", "op": "schema"}),
            right_and_wrong(json!({"required": ["id"]}), json!({"required": ["none"]})),
        ),
    ];
    check_cases(cases, |assertion, values| {
        let right = merged(assertion.clone(), json!({"value": values.right}));
        let wrong = merged(assertion, json!({"value": values.wrong}));
        let execution = world.send(json!({"assertions": [right, wrong]}));
        assert_eq!(execution["assertions"].each("passed"), json!([true, false]));
    });
}

#[test]
fn a_result_is_named_after_its_assertion() {
    let world = World::new();
    let assertion = json!({"from": "status", "op": "eq", "value": 200});
    let execution = world.send(json!({"assertions": [assertion]}));
    assert_eq!(execution["assertions"][0]["name"], "status eq 200");
}
