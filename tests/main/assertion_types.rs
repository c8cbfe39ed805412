//! What an assertion finds at a JSONPath, and which types of value it takes as equal.

use crate::support::*;

/// An API with one reply, and variables that spell some of its values.
struct Shop(World);

impl Shop {
    fn new() -> Self {
        let world = World::new();
        world.var(&world.project, "n", "42");
        world.var(&world.project, "yes", "true");
        world.var(&world.project, "every", "*");
        let body = json!({
            "count": 42,
            "text": "42",
            "open": true,
            "none": null,
            "ids": [42],
            "items": [{"role": "superadmin"}],
            "a*b:c,d?e..f": "odd",
            "it's*": "quoted",
        });
        world
            .api
            .on("/x", Reply::json(body).header("X-Count", "42"));
        Self(world)
    }

    fn result(&self, from: &str, expr: &str, op: &str, value: Value) -> Value {
        let assertion = json!({"from": from, "expr": expr, "op": op, "value": value});
        let mut execution = self.0.send(json!({"assertions": [assertion]}));
        execution["assertions"][0].take()
    }

    #[track_caller]
    fn passes(&self, path: &str, op: &str, value: Value) {
        let result = self.result("json", path, op, value);
        assert_eq!(result["passed"], true, "{result}");
    }

    #[track_caller]
    fn fails(&self, path: &str, op: &str, value: Value, message: &str) {
        let result = self.result("json", path, op, value);
        assert_eq!(result["passed"], false, "{result}");
        assert_eq!(result["message"], message, "{result}");
    }
}

#[test]
fn a_path_that_can_match_many_gives_an_array_for_one_match() {
    let shop = Shop::new();
    let paths = [
        "$.items[*].role",
        "$.items[0].*",
        "$..role",
        "$.items[0:1].role",
        "$.items[?@.role].role",
        "$.items[0,7].role",
        "$.items[{{every}}].role",
    ];

    for path in paths {
        shop.passes(path, "eq", json!(["superadmin"]));
        shop.passes(path, "contains", json!("superadmin"));
        let message = r#"Expected ["superadmin"] to contain admin."#;
        shop.fails(path, "contains", json!("admin"), message);
    }
}

#[test]
fn a_singular_path_gives_its_value_whatever_its_names_hold() {
    let shop = Shop::new();

    shop.passes("$.items[-1].role", "eq", json!("superadmin"));
    shop.passes("$['a*b:c,d?e..f']", "eq", json!("odd"));
    shop.passes(r"$['it\'s*']", "eq", json!("quoted"));
    shop.passes(r#"$["it's*"]"#, "eq", json!("quoted"));
}

#[test]
fn no_match_is_an_empty_array_that_neither_exists_nor_differs() {
    let shop = Shop::new();
    let path = "$.items[*].typo";
    let found_nothing = "Found nothing: nothing in the body is at that path.";

    shop.passes(path, "eq", json!([]));
    shop.passes(path, "exists", json!(false));
    shop.fails(path, "exists", json!(true), found_nothing);
    shop.fails(path, "ne", json!(["admin"]), found_nothing);
    shop.fails(path, "contains", json!("a"), "Expected [] to contain a.");
}

#[test]
fn a_capture_saves_a_single_match_as_it_is() {
    let shop = Shop::new();
    let capture = json!({"name": "role", "from": "json", "expr": "$.items[*].role"});

    let execution = shop.0.send(json!({"captures": [capture]}));

    assert_eq!(execution["outputs"][0]["value"], "superadmin");
}

#[test]
fn typed_text_equals_only_a_string() {
    let shop = Shop::new();
    shop.passes("$.text", "eq", json!("42"));

    for (path, text) in [
        ("$.count", "42"),
        ("$.open", "true"),
        ("$.none", "null"),
        ("$.ids", "[42]"),
    ] {
        let message = format!(r#"Expected {text} to equal the text "{text}"."#);
        shop.fails(path, "eq", json!(text), &message);
        shop.passes(path, "ne", json!(text));
    }
}

#[test]
fn typed_text_is_no_number_in_an_array() {
    let shop = Shop::new();

    shop.passes("$.ids", "contains", json!(42));
    let message = r#"Expected [42] to contain the text "42"."#;
    shop.fails("$.ids", "contains", json!("42"), message);
}

#[test]
fn typed_text_is_neither_less_nor_greater() {
    let shop = Shop::new();
    let message = "The expected value is text. Write it as a number, without quotes.";

    shop.fails("$.count", "lt", json!("50"), message);
    shop.fails("$.count", "gt", json!("1"), message);
    shop.passes("$.count", "lt", json!(50));
}

#[test]
fn a_placeholder_stands_for_text_and_for_the_json_that_it_spells() {
    let shop = Shop::new();

    shop.passes("$.count", "eq", json!("{{n}}"));
    shop.passes("$.text", "eq", json!("{{n}}"));
    shop.passes("$.open", "eq", json!("{{yes}}"));
    shop.passes("$.ids", "contains", json!("{{n}}"));
    shop.passes("$.count", "lt", json!("{{n}}0"));
}

#[test]
fn sources_without_types_take_text_and_numbers_alike() {
    let shop = Shop::new();

    let results = [
        shop.result("status", "", "eq", json!("200")),
        shop.result("status", "", "lt", json!("300")),
        shop.result("header", "X-Count", "eq", json!(42)),
        shop.result("header", "X-Count", "gt", json!("41")),
        shop.result("regex", r"(\d+)", "eq", json!(42)),
    ];

    for result in results {
        assert_eq!(result["passed"], true, "{result}");
    }
}
