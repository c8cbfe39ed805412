//! Bodies of text, and typed headers.

use crate::support::*;

/// `{{size}}` holds a quote.
fn world_with_a_size() -> World {
    let world = World::new();
    world.var(&world.project, "size", "27\" wide");
    world
}

#[test]
fn a_json_body_arrives_as_typed_with_values_escaped_and_comments_dropped() {
    let world = world_with_a_size();
    world.var(&world.project, "part", r#"{"in":"{{size}}"}"#);
    let cases = [
        case(
            "a value inside a string",
            r#"{"size":"{{size}}"}"#,
            r#"{"size":"27\" wide"}"#,
        ),
        case(
            "a value that is JSON itself",
            r#"{"o":{{part}}}"#,
            r#"{"o":{"in":"27\" wide"}}"#,
        ),
        case(
            "digits and spaces",
            r#"{"p":1.10, "id":9007199254740993}"#,
            r#"{"p":1.10, "id":9007199254740993}"#,
        ),
        case(
            "comments with unresolved names, and slashes that are none",
            r#"{/* {{a}} */"u":"http://a.test/b"} // {{old}}"#,
            r#"{"u":"http://a.test/b"} "#,
        ),
    ];
    check_cases(cases, |typed, sent| {
        world.send(json!({"method": "POST", "body": {"type": "json", "text": typed}}));
        let seen = world.api.last();
        assert_eq!(seen.text(), sent);
        assert_eq!(seen.header("Content-Type"), "application/json");
    });
}

#[test]
fn a_form_is_encoded_and_keeps_a_repeated_name() {
    let world = world_with_a_size();
    let fields = rows(&[("a", "{{size}}&+"), ("a", "2")]);
    world.send(json!({"method": "PATCH", "body": {"type": "form", "fields": fields}}));
    let expected = json!([["a", "27\" wide&+"], ["a", "2"]]);
    assert_eq!(world.api.last().form(), expected);
}

#[test]
fn a_text_body_arrives_unescaped_under_its_typed_headers_but_with_its_true_length() {
    let world = world_with_a_size();
    let headers = rows(&[
        ("content-type", "text/csv"),
        ("Content-Length", "1"),
        ("X-A", "é"),
        ("X-A", "2"),
    ]);

    let body = json!({"type": "text", "text": r"{{size}} {{\size}}"});
    world.send(json!({"method": "REPORT", "headers": headers, "body": body}));

    let seen = world.api.last();
    assert_eq!(seen.text(), "27\" wide {{size}}");
    assert_eq!(seen.all("Content-Type"), ["text/csv"]);
    assert_eq!(seen.all("X-A"), ["é", "2"]);
}

#[test]
fn graphql_becomes_json() {
    let world = world_with_a_size();
    let query = "{\n a(b: \"c\") }";
    let body = json!({"type": "graphql", "query": query, "variables": r#"{"size": "{{size}}"}"#});

    world.send(json!({"method": "POST", "body": body}));

    let sent: Value = serde_json::from_slice(&world.api.last().body).unwrap();
    let expected = json!({"query": query, "variables": {"size": "27\" wide"}});
    assert_eq!(sent, expected);
}
