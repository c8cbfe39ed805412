//! What a runner's values can and cannot do to where a request goes, beyond the table in `crossing`.

use crate::support::*;

fn overriding(name: &str, value: &str) -> Value {
    json!({"overrides": rows(&[(name, value)])})
}

#[test]
fn a_runner_cannot_choose_the_host_header() {
    let world = World::new();
    world.var(&world.project, "site", "shop.example.test");
    let request = world.request(json!({"headers": rows(&[("Host", "{{site}}")])}));

    let execution = world
        .member("runner")
        .execute(&request, overriding("site", "admin.example.test"));

    assert_eq!(
        execution.error_message(),
        "Below the editor role, a value cannot choose a request's Host header."
    );
    world.api.assert_untouched();
}

#[test]
fn a_path_row_takes_a_runners_question_mark_as_data() {
    let world = World::new();
    let request =
        world.request(json!({"url": "{{base}}/notes/:id", "path": rows(&[("id", "{{id}}")])}));

    world
        .member("runner")
        .execute(&request, overriding("id", "why?#1"));

    assert_eq!(world.api.paths(), ["/notes/why%3F%231"]);
}

#[test]
fn a_script_that_has_read_a_runners_value_still_reaches_the_hosts_of_the_team() {
    let world = World::new();
    let in_a_variable = Mock::start();
    let in_the_source = Mock::start();
    world.var(&world.project, "auth", &in_a_variable.url);
    let script = format!(
        r#"const id = pm.variables.get("id");
        await pm.sendRequest(pm.variables.get("auth") + "/" + id);
        await pm.sendRequest("{}/" + id);"#,
        in_the_source.url
    );
    let request = world.request(json!({"scripts": {"pre": script}}));

    let execution = world
        .member("runner")
        .execute(&request, overriding("id", "7"));

    assert_eq!(execution["outcome"], "completed");
    assert_eq!(in_a_variable.paths(), ["/7"]);
    assert_eq!(in_the_source.paths(), ["/7"]);
}

#[test]
fn the_request_as_sent_gives_a_script_the_runners_value() {
    let world = World::new();
    let other = Mock::start();
    let script = r#"pm.sendRequest(pm.request.headers.get("X-Callback"), () => {})"#;
    let request = world.request(json!({
        "headers": rows(&[("X-Callback", "{{callback}}")]),
        "scripts": {"post": script},
    }));

    let execution = world
        .member("runner")
        .execute(&request, overriding("callback", &other.url));

    assert_eq!(execution.ending(), ("failed", "host_not_allowed"));
    other.assert_untouched();
}

#[test]
fn a_saved_header_keeps_its_secret_beside_one_that_a_script_copied_from_a_runner() {
    let world = World::new();
    world.secret(&world.project, "key", CANARY);
    let script = r#"pm.request.headers.add({key: "X-Note", value: pm.variables.get("note")})"#;
    let request = world.request(json!({
        "headers": rows(&[("X-Key", "{{key}}")]),
        "scripts": {"pre": script},
    }));

    let execution = world
        .member("runner")
        .execute(&request, overriding("note", "{{key}}"));

    assert_eq!(world.api.last().header("X-Key"), CANARY);
    assert_eq!(world.api.last().header("X-Note"), "{{key}}");
    assert_eq!(
        execution["warnings"].each("code"),
        json!(["secret_withheld"])
    );
}

#[test]
fn a_script_can_save_a_bound_secrets_placeholder_for_a_later_request() {
    let world = World::new();
    world.bound_secret(&world.project, "key", CANARY, &world.api.url);
    let script = r#"pm.environment.set("header", "v1:" + pm.variables.get("key"))"#;
    let saving = world.send(json!({"scripts": {"pre": script}}));

    world.send(json!({"headers": rows(&[("X-Key", "{{header}}")])}));

    assert_eq!(saving["console"], json!([]));
    assert_eq!(world.api.last().header("X-Key"), format!("v1:{CANARY}"));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_runners_value_cannot_cut_a_path_after_a_script_has_tidied_it() {
    let world = World::new();
    let runner = world.member("runner");
    let script = r#"const user = pm.variables.get("user").trim().toLowerCase().replace(" ", "-");
        await pm.sendRequest(pm.variables.get("base") + "/users/" + user + "/sessions");"#;
    let request = world.request(json!({"scripts": {"pre": script}}));

    for value in ["Bob#", " 1?", "Big Bob?", " ?"] {
        let execution = runner.execute(&request, overriding("user", value));

        assert_eq!(execution["error"]["code"], "invalid_url", "{value}");
        world.api.assert_untouched();
    }
}
