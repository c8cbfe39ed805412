//! Which value a name gets, and what happens when it gets none.

use crate::support::*;

#[test]
fn each_level_beats_those_below_it() {
    let world = World::new();
    let outer = world.folder(json!({"name": "Outer"}));
    let inner = world.folder(json!({"name": "Inner", "parentId": outer}));
    let headers = rows(&[("X-Who", "{{who}}")]);
    let request = world.request(json!({"folderId": inner, "headers": headers}));
    let assert_winner = |call: Value, value: &str, level: &str| {
        let preview = world.preview(&request, call.clone());
        let who = preview["variables"].named("who");
        assert_eq!(who["value"], value);
        assert_eq!(who["origin"]["level"], level);
        assert_eq!(who["definitions"][0]["winner"], true);

        world.execute(&request, call);
        assert_eq!(world.api.last().header("X-Who"), value);
    };

    // Each case adds a definition to those before it.
    let weakest_first = [
        case("workspace", &world.workspace, "workspace"),
        case("its environment", &world.shared, "workspaceEnvironment"),
        case("project", &world.project, "project"),
        case("outer folder", &outer, "project"),
        case("inner folder", &inner, "project"),
        case("its environment", &world.staging, "projectEnvironment"),
    ];
    check_cases(weakest_first, |scope, level| {
        world.var(scope, "who", scope);
        assert_winner(json!({}), scope, level);
    });

    let output = world.in_environments(json!({"name": "who", "value": "by hand"}));
    world.post(&world.at("outputs"), output);
    assert_winner(json!({}), "by hand", "output");

    // The output belongs to the pair of environments, so it goes with them.
    assert_winner(json!({"projectEnvironmentId": null}), &inner, "project");

    // An empty value is a value.
    world.var(&request, "who", "");
    assert_winner(json!({}), "", "request");

    let call = json!({"overrides": rows(&[("who", "mine")])});
    assert_winner(call, "mine", "override");
}

#[test]
fn an_override_reaches_inside_a_workspace_value() {
    let world = World::new();
    world.var(&world.workspace, "path", "/users/{{id}}");
    let request = world.request(json!({"url": "{{base}}{{ path }}"}));
    world.execute(&request, json!({"overrides": rows(&[("id", "7")])}));
    assert_eq!(world.api.last().target, "/users/7");
}

#[test]
fn an_unresolved_name_comes_with_its_likely_fix() {
    let world = World::new();
    let production = world.create_named(&world.at("environments"), "Production");
    world.var(&world.staging, "token", "t");
    world.var(&world.project, "orderId", "1");
    world.var(&production, "region", "eu");
    let disabled = json!({"name": "off", "value": "x", "enabled": false});
    world.define(&world.staging, disabled);

    let cases = [
        case(
            "another case",
            "Token",
            json!({"suggestion": "token", "hint": "Staging defines `token`."}),
        ),
        case(
            "a missing letter",
            "ordrId",
            json!({"suggestion": "orderId", "hint": "Shop defines `orderId`."}),
        ),
        case(
            "a mistyped generated value",
            "$uid",
            json!({"suggestion": "$guid", "hint": "Did you mean `$guid`?"}),
        ),
        case(
            "a disabled definition",
            "off",
            json!({"hint": "Staging defines it, but that definition is disabled."}),
        ),
        case(
            "an environment that is not selected",
            "region",
            json!({"hint": "The environment Production defines it, but is not selected."}),
        ),
    ];
    check_cases(cases, |name, fix| {
        let placeholder = "{{NAME}}".replace("NAME", name);
        let request = world.request(json!({"headers": rows(&[("A", &placeholder)])}));
        let unresolved = &world.preview(&request, json!({}))["unresolved"];
        assert_eq!(unresolved.each("name"), json!([name]));
        assert_eq!(unresolved[0]["suggestion"], fix["suggestion"]);
        assert_eq!(unresolved[0]["hint"], fix["hint"]);
    });
}

#[test]
fn unresolved_names_stay_in_the_preview_and_block_the_send() {
    let world = World::new();
    let request = world.request(json!({
        "url": "{{base}}/{{b}}/{{a}}",
        "headers": [
            {"name": "A", "value": "{{b}}"},
            {"name": "B", "value": "{{unused}}", "enabled": false},
        ],
    }));

    let preview = world.preview(&request, json!({}));
    assert_eq!(preview["ready"], false);
    assert_eq!(preview["unresolved"].each("name"), json!(["a", "b"]));
    let used_in = &preview["unresolved"].named("b")["usedIn"];
    assert_eq!(used_in, &json!(["url", "headers"]));
    let url = world.api.url.clone() + "/{{b}}/{{a}}";
    assert_eq!(preview["request"]["url"], url);

    let execution = world.execute(&request, json!({}));
    assert_eq!(execution.ending(), ("blocked", "unresolved_variable"));
    assert_eq!(execution["error"]["names"], json!(["a", "b"]));
    assert_eq!(world.stored(&execution), execution);
    world.api.assert_untouched();
}

#[test]
fn braces_around_what_is_no_name_get_a_warning() {
    let world = World::new();
    let request = world.request(json!({"url": "{{base}}/{{api key}}"}));

    let warnings = &world.preview(&request, json!({}))["warnings"];

    assert_eq!(warnings.each("code"), json!(["mistyped_name"]));
    assert_eq!(
        warnings[0]["message"],
        "`{{api key}}` is not a variable's name, so it is sent as text."
    );
}

fn world_with_a_cycle_and_a_line_break() -> World {
    let world = World::new();
    world.var(&world.workspace, "a", "fine");
    world.var(&world.project, "a", "{{a}}");
    world.var(&world.project, "broken", "x\ny");
    world
}

#[test]
fn a_cycle_comes_before_other_faults_and_the_preview_lists_them_all() {
    let world = world_with_a_cycle_and_a_line_break();
    let request = world.request(json!({
        "url": "{{base}}/{{missing}}",
        "headers": rows(&[("A", "{{broken}}"), ("B", "{{a}}")]),
    }));

    let errors = &world.preview(&request, json!({}))["errors"];
    assert_eq!(
        errors.each("code"),
        json!(["variable_cycle", "invalid_header"])
    );

    let execution = world.execute(&request, json!({}));
    assert_eq!(execution.ending(), ("blocked", "variable_cycle"));
    assert_eq!(execution["error"]["names"], json!(["a"]));
}

#[test]
fn a_fault_in_an_unused_variable_blocks_nothing() {
    let world = world_with_a_cycle_and_a_line_break();
    assert_eq!(world.attempt(json!({}))["outcome"], "completed");
}

#[test]
fn a_draft_is_sent_and_not_saved() {
    let world = World::new();
    let request = world.request(json!({}));
    let saved = world.get(&format!("/requests/{request}"));

    let draft = json!({"url": "{{base}}/draft", "method": "put"});
    world.execute(&request, json!({"draft": draft}));

    assert_eq!(world.api.last().method, "PUT");
    assert_eq!(world.api.last().path(), "/draft");
    assert_eq!(world.get(&format!("/requests/{request}")), saved);
}
