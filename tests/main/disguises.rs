//! Ways in which an editor could have a host hand back a bound secret in a form that is not masked.

use base64::prelude::*;

use crate::support::*;

/// A world whose secret `key` is bound to its API.
fn world_with_key(value: &str) -> World {
    let world = World::new();
    world.bound_secret(&world.project, "key", value, &world.api.url);
    world
}

fn with_key() -> Value {
    json!({"headers": rows(&[("X-Key", "{{key}}")])})
}

#[test]
fn a_wrong_charset_does_not_turn_it_into_other_characters() {
    let world = world_with_key("fake-even-length");
    world.api.on_each("/x", |seen| {
        Reply::bytes(format!("<{}>", seen.header("X-Key")))
            .header("Content-Type", "text/plain; charset=utf-16le")
    });

    let response = &world.send(with_key())["response"];

    assert_eq!(response["bodyEncoding"], "base64");
    assert_eq!(response["body"], BASE64_STANDARD.encode("<********>"));
}

#[test]
fn a_body_in_an_unknown_coding_is_left_out() {
    let world = world_with_key(CANARY);
    world.api.on(
        "/x",
        Reply::bytes("packed").header("Content-Encoding", "compress"),
    );

    let execution = world.send(with_key());

    assert_eq!(execution["response"]["body"], "");
    assert_eq!(execution["response"]["truncated"], true);
    assert_eq!(execution["warnings"].each("code"), json!(["body_withheld"]));
}

#[test]
fn with_no_secret_in_reach_such_a_body_is_shown() {
    let world = World::new();
    world.api.on(
        "/x",
        Reply::bytes("packed").header("Content-Encoding", "compress"),
    );

    assert_eq!(world.send(json!({}))["response"]["body"], "packed");
}

#[test]
fn a_dot_segment_does_not_cut_off_its_end() {
    let world = World::new();
    let key = world.bound_secret(
        &world.project,
        "key",
        "fake-first/fake-second",
        &world.api.url,
    );
    world.patch(&format!("/variables/{key}"), json!({"anywhere": true}));

    let execution = world.attempt(json!({"url": "{{base}}/{{key}}/.."}));

    assert_eq!(
        execution.error_message(),
        "`key` is a bound secret, and never stands in a path that has a dot segment."
    );
    world.api.assert_untouched();
}

#[test]
fn a_token_of_the_editors_choice_does_not_confirm_the_start_of_another() {
    let world = world_with_key(CANARY);
    // This endpoint issues whatever the scope says, as an echo service would.
    world.api.on_each("/token", |seen| {
        let chosen = seen.form()["scope"]
            .as_str()
            .unwrap_or("fake-real-token")
            .to_owned();
        Reply::json(json!({"access_token": chosen}))
    });
    world.api.on_each("/x", |seen| {
        Reply::bytes(format!("<{}>", seen.header("Authorization")))
    });
    let with_scope = |scope: &str| {
        json!({"auth": {
            "type": "oauth2",
            "tokenUrl": "{{base}}/token",
            "clientId": "app",
            "clientSecret": "{{key}}",
            "scope": scope,
        }})
    };

    world.send(with_scope("<Bearer f"));
    let execution = world.send(with_scope(""));

    assert_eq!(execution["response"]["body"], "<Bearer ********>");
}
