//! Examples that are made from schemas.

use serde_json::{Map, Value, json};

use super::{only_request, openapi};

/// The body that is made from the schema `S0`.
#[track_caller]
fn example(schemas: Value) -> Value {
    let content = json!({"text/xml": {}, "application/json": {"schema": reference("S0")}});
    let draft = openapi(json!({
        "paths": {"/a": {"post": {"requestBody": {"content": content}}}},
        "components": {"schemas": schemas},
    }));
    let request = only_request(&draft);
    serde_json::from_str(request["body"]["text"].as_str().unwrap()).unwrap()
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// The schemas `S0`, `S1` and so on. `make` makes each from a reference to the next.
fn chain(length: usize, make: impl Fn(Value) -> Value) -> Value {
    let mut schemas = Map::new();
    for index in 0..length {
        let next = reference(&format!("S{}", index + 1));
        schemas.insert(format!("S{index}"), make(next));
    }
    schemas.into()
}

/// An object with 20 members that all have this value.
fn wide_object(value: Value) -> Value {
    (0..20)
        .map(|index| (format!("p{index}"), value.clone()))
        .collect()
}

#[test]
fn a_read_only_property_is_left_out() {
    let properties = json!({"id": {"type": "integer", "readOnly": true}, "n": {"type": "integer"}});
    assert_eq!(
        example(json!({"S0": {"properties": properties}})),
        json!({"n": 1})
    );
}

#[test]
fn all_of_joins_the_objects() {
    let schemas = json!({
        "S0": {"allOf": [reference("Base")], "properties": {"on": {"type": "boolean"}}},
        "Base": {"properties": {"name": {"examples": ["a"]}}},
    });
    assert_eq!(example(schemas), json!({"on": true, "name": "a"}));
}

#[test]
fn null_is_passed_over_among_choices_and_types() {
    let choices = json!([{"type": "null"}, {"type": ["null", "string"], "format": "date"}]);
    assert_eq!(example(json!({"S0": {"anyOf": choices}})), "2000-01-01");
}

#[test]
fn a_schema_is_left_out_inside_itself() {
    let schemas = json!({
        "S0": {
            "allOf": [reference("S0")],
            "properties": {
                "parent": reference("S0"),
                "children": {"type": "array", "items": reference("S0")},
                "loop": reference("Loop"),
            },
        },
        "Loop": reference("Loop"),
    });
    assert_eq!(example(schemas), json!({"children": []}));
}

#[test]
fn schemas_that_multiply_give_a_shallow_example() {
    let schemas = chain(30, |next| json!({"properties": wide_object(next)}));
    assert_eq!(example(schemas), wide_object(json!({})));
}

#[test]
fn a_very_long_chain_of_schemas_gives_an_empty_example() {
    let schemas = chain(10_000, |next| json!({"allOf": [next]}));
    assert_eq!(example(schemas), json!({}));
}
