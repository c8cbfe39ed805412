//! Secrets that pass through a script or a capture as ordinary text.

use crate::support::*;

const TOKEN: &str = "fake-issued-token-77aa01";

/// The URL of the world's API redirects to the mock that this returns.
fn redirect_elsewhere(world: &World, status: u16) -> Mock {
    let elsewhere = Mock::start();
    world.api.on("/x", Reply::redirect(status, &elsewhere.url));
    elsewhere
}

#[test]
fn a_header_that_a_script_filled_with_a_secret_stays_at_its_origin() {
    let world = World::new();
    world.secret(&world.project, "key", CANARY);
    let elsewhere = redirect_elsewhere(&world, 302);
    let script = r#"pm.request.headers.add({key: "X-Own", value: btoa(pm.variables.get("key"))});
        pm.request.headers.add({key: "X-Plain", value: "kept"});"#;

    world.send(json!({"scripts": {"pre": script}}));

    assert_eq!(elsewhere.last().header("X-Own"), "");
    assert_eq!(elsewhere.last().header("X-Plain"), "kept");
}

#[test]
fn a_body_that_a_script_filled_with_a_secret_stays_at_its_origin() {
    let world = World::new();
    world.secret(&world.project, "key", CANARY);
    let elsewhere = redirect_elsewhere(&world, 307);
    let script = r#"const body = {mode: "raw", raw: pm.variables.get("key")};
        await pm.sendRequest({url: "{{base}}/x", method: "POST", body});"#;

    let execution = world.send(json!({"url": "{{base}}/own", "scripts": {"pre": script}}));

    assert_eq!(execution["warnings"][0]["code"], "redirect_not_followed");
    elsewhere.assert_untouched();
}

#[test]
fn a_bound_login_may_issue_the_same_token_twice() {
    let capture = json!({"name": "token", "from": "json", "expr": "$.token", "secret": true});
    let script = r#"pm.environment.set("token", pm.response.json().access_token)"#;
    let ways_to_save = [
        json!({"captures": [capture]}),
        json!({"scripts": {"post": script}}),
    ];

    for way_to_save in ways_to_save {
        let world = World::new();
        world.bound_secret(&world.project, "key", CANARY, &world.api.url);
        let issued = json!({"token": TOKEN, "access_token": TOKEN});
        world.api.on("/login", Reply::json(issued));
        let login = json!({"url": "{{base}}/login", "headers": rows(&[("X-Key", "{{key}}")])});
        let login = world.request(merged(login, way_to_save));

        world.execute(&login, json!({}));
        world.execute(&login, json!({}));
        world.send(json!({"auth": {"type": "bearer", "token": "{{token}}"}}));

        let sent = world.api.last();
        assert_eq!(sent.header("Authorization"), format!("Bearer {TOKEN}"));
        world.assert_nowhere(TOKEN);
    }
}

#[test]
fn a_token_that_a_script_saves_behind_its_scheme_is_masked_alone() {
    for scope in ["environment", "variables"] {
        let world = World::new();
        world.api.on("/x", Reply::json(json!({"jwt": TOKEN})));
        let script = format!(r#"pm.{scope}.set("token", "Bearer " + pm.response.json().jwt)"#);

        world.send(json!({"scripts": {"post": script}}));

        world.assert_nowhere(TOKEN);
    }
}

#[test]
fn a_short_password_in_a_data_row_is_not_stored() {
    let world = World::new();
    let script = r#"console.log(pm.iterationData.get("password"))"#;
    world.request(json!({"scripts": {"pre": script}}));

    let run = world.run(json!({"data": [{"password": "fake-7q"}]}));

    let executions = world.items(&format!("/runs/{}/executions", run.id()));
    assert_eq!(executions[0]["console"][0]["text"], "{{password}}");
}
