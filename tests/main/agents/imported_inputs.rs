//! The inputs that an OpenAPI import declares.

use crate::support::*;

fn imported(world: &World, operation: Value) -> Value {
    let order = json!({
        "type": "object",
        "required": ["id", "note"],
        "properties": {
            "id": {"type": "integer", "readOnly": true},
            "note": {"type": "string", "nullable": true},
            "parent": {"$ref": "#/components/schemas/Order"},
            "code": {"type": "string", "pattern": "^\\p{javaLowerCase}+$"},
        },
    });
    let document = json!({
        "openapi": "3.0.3",
        "info": {"title": "Orders", "version": "1"},
        "servers": [{"url": world.api.url}],
        "paths": {"/orders/{id}": {"put": operation}},
        "components": {
            "schemas": {"Order": order},
            "securitySchemes": {"key": {"type": "apiKey", "in": "query", "name": "k"}},
        },
    });
    let report = world.import("", document.to_string());
    let path = format!("/projects/{}/requests", report["projectId"].str());
    world.items(&path)[0].take()
}

fn parameter(place: &str, name: &str, schema: Value) -> Value {
    json!({"in": place, "name": name, "schema": schema})
}

#[test]
fn a_parameter_has_a_value_only_if_the_document_states_one() {
    let world = World::new();
    let parameters = json!([
        parameter("path", "id", json!({"type": "integer"})),
        parameter(
            "query",
            "state",
            json!({"type": "string", "enum": ["open", "paid"]})
        ),
        parameter("query", "limit", json!({"type": "integer", "default": 20})),
    ]);

    let request = imported(&world, json!({"parameters": parameters}));

    assert_eq!(request["path"].each("value"), json!([""]));
    assert_eq!(request["query"].each("value"), json!(["", "20"]));
    assert_eq!(
        request["query"][0]["schema"],
        json!({"type": "string", "enum": ["open", "paid"]})
    );
    assert_eq!(
        world.execute(&request.id(), json!({})).ending(),
        ("blocked", "invalid_input")
    );

    let inputs = json!({"path": {"id": 42}, "query": {"state": "paid"}});
    world
        .member("runner")
        .execute(&request.id(), json!({"inputs": inputs}));
    assert_eq!(world.api.last().target, "/orders/42?state=paid");
}

#[test]
fn a_parameter_before_a_verb_is_an_input() {
    let world = World::new();
    let paths = json!({"/jobs/{job}:cancel": {"post": {}}});
    let document = json!({"openapi": "3.0.3", "servers": [{"url": world.api.url}], "paths": paths});
    let report = world.import("", document.to_string());
    let request = world.items(&format!("/projects/{}/requests", report["projectId"].str()))[0].id();

    world.execute(&request, json!({"inputs": {"path": {"job": "7"}}}));

    assert_eq!(world.api.last().target, "/jobs/7:cancel");
}

#[test]
fn a_credential_or_the_host_is_never_an_input() {
    let world = World::new();
    let text = || json!({"type": "string"});
    let parameters = json!([
        parameter("header", "Host", text()),
        parameter("header", "X-Api-Key", text()),
        parameter("header", "X-Trace", text()),
        parameter("cookie", "visit", text()),
        parameter("query", "k", text()),
    ]);

    let request = imported(
        &world,
        json!({"parameters": parameters, "security": [{"key": []}]}),
    );

    assert_eq!(
        request["headers"].each("input"),
        json!([null, null, true, null])
    );
    assert_eq!(request["query"].each("input"), json!([null]));
}

#[test]
fn a_bodys_schema_stands_alone_and_blocks_no_valid_call() {
    let world = World::new();
    let content = json!({"application/json": {"schema": {"$ref": "#/components/schemas/Order"}}});
    let request = imported(&world, json!({"requestBody": {"content": content}}));

    let cases = [
        case(
            "null where that is allowed",
            json!({"note": null}),
            "completed",
        ),
        case(
            "itself inside",
            json!({"note": "a", "parent": {"note": "b"}}),
            "completed",
        ),
        case(
            "a pattern of another language",
            json!({"note": "a", "code": "abc"}),
            "completed",
        ),
        case("a missing member", json!({}), "blocked"),
        case("a wrong type", json!({"note": 1}), "blocked"),
    ];
    check_cases(cases, |body, outcome| {
        let call = json!({"inputs": {"path": {"id": 1}, "body": body}});
        let execution = world.execute(&request.id(), call);
        assert_eq!(execution["outcome"], outcome, "{}", execution["error"]);
    });
}
