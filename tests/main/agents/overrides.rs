//! Overrides that nothing could use.

use crate::support::*;

fn overriding(name: &str) -> Value {
    json!({"overrides": rows(&[(name, "42")])})
}

#[test]
fn one_with_the_name_of_a_path_row_is_blocked() {
    let world = World::new();
    let request = world.request(json!({
        "method": "DELETE",
        "url": "{{base}}/orders/:order_id",
        "path": [input("order_id", json!({"value": "1"}))],
    }));

    let execution = world.execute(&request, overriding("order_id"));

    assert_eq!(execution.ending(), ("blocked", "invalid_input"));
    assert_eq!(
        execution.error_message(),
        "The override `order_id` does not fill the path's `:order_id`, so the request would reach \
         another record than you mean. Give it as the input `path.order_id`."
    );
    world.api.assert_untouched();
}

#[test]
fn only_one_that_nothing_could_use_is_warned_of() {
    let world = World::new();
    world.var(&world.project, "indirect", "{{id}}");
    let cases = [
        case("nothing", json!({}), json!(["unused_override"])),
        case(
            "a row that is off",
            json!({"query": [{"name": "a", "value": "{{id}}", "enabled": false}]}),
            json!(["unused_override"]),
        ),
        case(
            "a path row",
            json!({"url": "{{base}}/:id", "path": rows(&[("id", "{{id}}")])}),
            json!([]),
        ),
        case(
            "a variable",
            json!({"url": "{{base}}/{{indirect}}"}),
            json!([]),
        ),
        case(
            "a script",
            json!({"scripts": {"post": "pm.variables.get('id');"}}),
            json!([]),
        ),
    ];
    check_cases(cases, |fields, codes| {
        let execution = world.execute(&world.request(fields), overriding("id"));
        assert_eq!(execution["outcome"], "completed");
        assert_eq!(execution["warnings"].each("code"), codes);
    });
}

#[test]
fn a_run_warns_once_of_one_that_none_of_its_requests_could_use() {
    let world = World::new();
    world.request(json!({"url": "{{base}}/:id", "path": rows(&[("id", "1")])}));
    world.request(json!({"url": "{{base}}/{{id}}"}));

    let run = world.run(json!({"overrides": rows(&[("id", "2"), ("typo", "3")])}));

    assert_eq!(run["status"], "passed");
    assert_eq!(run["warnings"].each("names"), json!([["typo"]]));
}
