//! `POST /requests/{id}/secure-credentials`.

use super::*;

fn with_plain_key() -> Value {
    json!({"headers": [{"name": "X-Api-Key", "value": CANARY}]})
}

#[test]
fn moves_a_credential_that_an_ordinary_save_left_in_plain() {
    let world = World::new();
    let request = world.request(with_plain_key());
    assert!(variable_names(&world, &request).is_empty());

    let secured = secure(&world.member("editor"), &request, json!({}));

    assert_eq!(secured["headers"][0]["value"], "{{X-Api-Key}}");
    assert_eq!(world.variables(&request)[0]["secret"], true);
    assert_eq!(sent_by(&world, &request).header("X-Api-Key"), CANARY);
}

#[test]
fn saves_its_body_without_ever_storing_the_credential_in_plain() {
    let world = World::new();
    let request = world.request(json!({}));

    let secured = secure(&world, &request, with_plain_key());

    assert_eq!(secured["revision"], 2);
    assert_eq!(sent_by(&world, &request).header("X-Api-Key"), CANARY);
    world.assert_nowhere(CANARY);
}

#[test]
fn replaces_the_secret_of_a_credential_that_is_pasted_again() {
    let world = World::new();
    let request = world.request(json!({}));
    let with_key = |key: &str| json!({"headers": [{"name": "X-Api-Key", "value": key}]});

    secure(&world, &request, with_key("fake-1"));
    secure(&world, &request, with_key("fake-2"));

    assert_eq!(variable_names(&world, &request), ["X-Api-Key"]);
    assert_eq!(sent_by(&world, &request).header("X-Api-Key"), "fake-2");
}

#[test]
fn changes_nothing_at_a_stale_revision() {
    let world = World::new();
    let request = world.request(with_plain_key());
    let line = format!("POST /api/v1/requests/{request}/secure-credentials");

    let answer = world.raw(&line, &[("If-Match", "\"7\"")], "");

    assert_eq!(answer.status, 412);
    assert!(variable_names(&world, &request).is_empty());
}

#[test]
fn is_refused_to_a_runner() {
    let world = World::new();
    let request = world.request(with_plain_key());
    let line = format!("POST /api/v1/requests/{request}/secure-credentials");

    assert_eq!(world.member("runner").raw(&line, &[], "").status, 403);
}
