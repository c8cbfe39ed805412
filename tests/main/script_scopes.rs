//! What scripts set and unset in Postman's scopes, as later executions see it.

use crate::support::*;

fn run_script(world: &World, source: &str) -> Value {
    world.send(json!({"scripts": {"pre": source}}))
}

/// What an execution of its own sends for `a`.
fn sent(world: &World) -> String {
    world.send(json!({"url": "{{base}}/{{a}}"}));
    world.api.last().path()[1..].to_owned()
}

fn read(world: &World, expression: &str) -> Value {
    let execution = run_script(world, &format!("console.log(JSON.stringify({expression}))"));
    serde_json::from_str(execution["console"][0]["text"].str()).unwrap()
}

fn world_with_a_in_each_scope() -> World {
    let world = World::new();
    world.var(&world.staging, "a", "environment");
    world.var(&world.project, "a", "collection");
    world.var(&world.workspace, "a", "global");
    world
}

#[test]
fn an_output_ranks_just_above_the_scope_that_it_was_set_in() {
    let world = world_with_a_in_each_scope();

    run_script(
        &world,
        "pm.collectionVariables.set('a', 'new-collection'); pm.globals.set('a', 'new-global');",
    );
    assert_eq!(sent(&world), "environment");
    let each = "[pm.environment, pm.collectionVariables, pm.globals, pm.variables].map((scope) => scope.get('a'))";
    assert_eq!(
        read(&world, each),
        json!(["environment", "new-collection", "new-global", "environment"])
    );
    let outputs = world.get(&world.at("outputs"));
    assert_eq!(
        outputs["items"].each("scope"),
        json!(["collection", "globals"])
    );

    run_script(&world, "pm.environment.unset('a');");
    assert_eq!(sent(&world), "new-collection");

    run_script(&world, "pm.collectionVariables.unset('a');");
    assert_eq!(sent(&world), "new-global");

    run_script(
        &world,
        "pm.environment.set('a', 'new-environment'); pm.globals.unset('a');",
    );
    assert_eq!(sent(&world), "new-environment");
}

#[test]
fn an_unset_hides_a_saved_variable_from_one_member_until_their_outputs_are_cleared() {
    let world = World::new();
    world.var(&world.staging, "a", "saved");
    let request = world.request(json!({"url": "{{base}}/{{a}}"}));

    run_script(&world, "pm.environment.unset('a');");

    let execution = world.execute(&request, json!({}));
    assert_eq!(
        execution.error_message(),
        "`{{a}}` in the url is unresolved. Staging defines it, but a script unset it. Clear your outputs to have it back."
    );
    assert_eq!(
        world.get(&world.at("outputs"))["items"].each("unset"),
        json!([true])
    );

    world.member("runner").execute(&request, json!({}));
    assert_eq!(world.api.last().path(), "/saved");

    world.delete(&world.at("outputs"));
    assert_eq!(sent(&world), "saved");
}

#[test]
fn a_variable_that_is_saved_after_an_unset_counts_again() {
    let world = World::new();
    let variable = world.var(&world.staging, "a", "old");
    run_script(&world, "pm.environment.unset('a');");

    world.patch(&format!("/variables/{variable}"), json!({"value": "new"}));

    assert_eq!(sent(&world), "new");
}

#[test]
fn a_captured_value_is_replaced_from_any_scope() {
    let world = World::new();
    world.api.on("/x", Reply::json(json!({"a": "captured"})));
    world.send(json!({"captures": [{"name": "a", "from": "json", "expr": "$.a"}]}));

    run_script(
        &world,
        "pm.globals.set('a', pm.globals.get('a') + '-changed');",
    );

    assert_eq!(sent(&world), "captured-changed");
}

#[test]
fn a_later_execution_reads_back_the_type_that_was_set() {
    let world = World::new();
    let values = json!([1.5, true, null, [1, "2"], {"b": 1}, "3"]);

    run_script(
        &world,
        &format!("{values}.forEach((value, index) => pm.environment.set('v' + index, value));"),
    );

    assert_eq!(
        read(
            &world,
            "[0, 1, 2, 3, 4, 5].map((index) => pm.environment.get('v' + index))"
        ),
        values
    );
    assert_eq!(read(&world, "pm.environment.has('v2')"), true);
}

#[test]
fn an_array_is_joined_by_commas_except_where_it_is_json() {
    let world = World::new();
    world.var(&world.project, "last", "c");
    run_script(
        &world,
        "pm.environment.set('ids', [1, 'b', '{{last}}']); pm.globals.set('rows', [{a: 1}]);",
    );
    let post = |kind, text, paste| {
        let body = json!({"type": kind, "text": text, "paste": paste});
        world.send(json!({"method": "POST", "body": body}));
        world.api.last().text()
    };

    world.send(
        json!({"url": "{{base}}/{{ids}}?ids={{ids}}", "headers": rows(&[("X-Rows", "{{rows}}")])}),
    );

    let seen = world.api.last();
    assert_eq!(seen.path(), "/1,b,c");
    assert_eq!(seen.query(), json!([["ids", "1,b,c"]]));
    assert_eq!(seen.header("X-Rows"), r#"[{"a":1}]"#);
    assert_eq!(
        post("json", r#"[{{ids}}, "{{ids}}"]"#, true),
        r#"[[1,"b","c"], "1,b,c"]"#
    );
    assert_eq!(post("text", "ids: {{ids}}", true), "ids: 1,b,c");
    assert_eq!(post("text", "ids: {{ids}}", false), r#"ids: [1,"b","c"]"#);
}

#[test]
fn null_in_a_data_row_is_null() {
    let world = World::new();
    let body = json!({"type": "json", "text": r#"{"note": {{note}}}"#});
    let post = "pm.test('null', () => pm.expect(pm.iterationData.get('note')).to.equal(null));";
    world.request(json!({"method": "POST", "body": body, "scripts": {"post": post}}));

    let run = world.run(json!({"data": [{"note": null}]}));

    assert_eq!(run["status"], "passed");
    assert_eq!(world.api.last().text(), r#"{"note": null}"#);
}
