//! Secrets that are not what their mask suggests.

use super::{assert_no_warning, warning_message};
use crate::support::*;

fn request_with_bearer_key(world: &World) -> String {
    world.request(json!({"auth": {"type": "bearer", "token": "{{key}}"}}))
}

#[test]
fn an_empty_secret_is_marked_and_warned_of_and_is_no_bearer_token() {
    let world = World::new();
    world.secret(&world.staging, "key", "");
    let request = request_with_bearer_key(&world);

    let preview = world.preview(&request, json!({}));
    let execution = world.execute(&request, json!({}));

    let variable = preview["variables"].named("key");
    assert_eq!(variable["empty"], true);
    assert_eq!(variable["definitions"][0]["empty"], true);
    assert_has(warning_message(&preview, "empty_secret"), "`key`");
    assert_eq!(execution["outcome"], "completed");
    assert_eq!(world.api.last().all("Authorization"), [""; 0]);
}

#[test]
fn a_secret_with_a_value_is_not_marked_though_it_shadows_an_empty_one() {
    let world = World::new();
    world.secret(&world.project, "key", "");
    world.secret(&world.staging, "key", CANARY);
    world.secret(&world.staging, "unused", "");

    let preview = world.preview(&request_with_bearer_key(&world), json!({}));

    assert_ne!(preview["variables"].named("key")["empty"], true);
    assert_no_warning(&preview, "empty_secret");
}

fn sign_with_key(world: &World) -> Value {
    let script = "const signature = CryptoJS.HmacSHA256('hi', pm.environment.get('key'));
        pm.variables.set('signature', signature.toString());";
    world.send(json!({
        "headers": rows(&[("X-Signature", "{{signature}}")]),
        "scripts": {"pre": script},
    }))
}

#[test]
fn a_script_that_signs_with_a_bound_secret_is_told_that_it_got_the_placeholder() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, &world.api.url);

    let console = &sign_with_key(&world)["console"];

    assert_eq!(console.each("level"), json!(["warn"]));
    assert_has(console[0]["text"].str(), "`key`");
    world.assert_nowhere(CANARY);
}

#[test]
fn a_script_that_signs_with_an_unbound_secret_is_not_warned() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    assert_eq!(sign_with_key(&world)["console"], json!([]));
}

/// Logs in with a bound secret, and saves the response's value under `name` by a script.
fn log_in_and_save_as(world: &World, name: &str) -> Value {
    world.bound_secret(&world.staging, "key", "fake-bound-key", &world.api.url);
    let reply = Reply::json(json!({"issued": CANARY}));
    world.api.on("/login", reply);
    let script = format!("pm.environment.set('{name}', pm.response.json().issued);");
    world.send(json!({
        "url": "{{base}}/login",
        "headers": rows(&[("X-Key", "{{key}}")]),
        "scripts": {"post": script},
    }))
}

#[test]
fn what_a_script_saves_under_a_credentials_name_is_masked_but_not_bound() {
    let world = World::new();
    let other = Mock::start();

    let login = log_in_and_save_as(&world, "token");
    world.send(json!({"url": other.url, "headers": rows(&[("X-Session", "{{token}}")])}));

    let masked = json!({"name": "token", "value": MASK, "secret": true});
    assert_eq!(login["outputs"], json!([masked]));
    assert_eq!(other.last().header("X-Session"), CANARY);
    world.assert_nowhere(CANARY);
}

#[test]
fn what_a_script_saves_under_another_name_stays_plain() {
    let world = World::new();
    let login = log_in_and_save_as(&world, "orderId");
    let plain = json!({"name": "orderId", "value": CANARY, "secret": false});
    assert_eq!(login["outputs"], json!([plain]));
}

#[test]
fn a_release_warns_of_an_environment_that_was_copied_after_it() {
    let world = World::new();
    world.var(&world.project, "path", "production");
    world.var(&world.staging, "path", "staging");
    let request = world.request(json!({"url": "{{base}}/{{path}}"}));
    let release = world.post(&world.at("releases"), json!({"version": "1"}));
    let duplicate = format!("/environments/{}/duplicate", world.staging);
    let copy = world.create_named(&duplicate, "Copy");
    let under = |id: &str| json!({"releaseId": release.id(), "projectEnvironmentId": id});

    let known = under(&world.staging);
    assert_no_warning(&world.preview(&request, known.clone()), "release_mismatch");
    assert_no_warning(&world.execute(&request, known), "release_mismatch");

    let preview = world.preview(&request, under(&copy));
    let execution = world.execute(&request, under(&copy));
    let message = warning_message(&preview, "release_mismatch");
    assert_has(message, "Copy");
    assert_eq!(warning_message(&execution, "release_mismatch"), message);
}
