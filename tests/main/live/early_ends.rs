//! A body that ends early is kept, but for what could be the start of a secret.

use crate::support::*;

/// A reply that claims more than it sends.
fn serve_broken(world: &World, media: &str, body: &str) {
    let head =
        format!("HTTP/1.1 502 Bad\r\nContent-Type: {media}\r\nContent-Length: 99999\r\n\r\n");
    world.api.on_raw("/x", head + body);
}

#[test]
fn with_no_secret_in_reach_all_that_arrived_is_kept_and_no_check_runs() {
    let world = World::new();
    serve_broken(&world, "text/plain", "the first half");
    let assertion = json!({"from": "status", "op": "eq", "value": 502});

    let stored = world.stored(&world.attempt(json!({"assertions": [assertion]})));

    assert_eq!(stored.ending(), ("failed", "protocol"));
    assert_eq!(stored["response"]["status"], 502);
    assert_eq!(stored["response"]["body"], "the first half");
    assert_eq!(stored["response"]["truncated"], true);
    assert_eq!(stored["assertions"], json!([]));
}

#[test]
fn the_margin_that_is_lost_does_not_depend_on_what_it_holds() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let kept_of = |last_bytes: &str| {
        serve_broken(&world, "text/plain", &(".".repeat(1000) + last_bytes));
        world.attempt(json!({}))["response"]["body"]
            .str()
            .to_owned()
    };

    let before_a_prefix = kept_of(&CANARY[..12]);

    assert_eq!(before_a_prefix, ".".repeat(1012 - 12 * CANARY.len()));
    assert_eq!(before_a_prefix, kept_of("other text 1"));
}

#[test]
fn a_secret_across_the_start_of_the_margin_is_masked_whole() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let rest_of_margin = ".".repeat(12 * CANARY.len() - 3);
    serve_broken(
        &world,
        "text/plain",
        &format!("key {CANARY}{rest_of_margin}"),
    );

    let execution = world.attempt(json!({}));

    assert_eq!(execution["response"]["body"], "key ********");
}

#[test]
fn a_stream_loses_only_its_unfinished_message() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    serve_broken(
        &world,
        "text/event-stream",
        &format!("data: one\n\ndata: {}", &CANARY[..12]),
    );

    let execution = world.attempt(json!({}));

    assert_eq!(execution["response"]["body"], "data: one\n\n");
    assert_eq!(execution.texts("in"), ["one"]);
}

#[test]
fn what_a_secret_capture_finds_is_masked_though_nothing_is_saved() {
    let world = World::new();
    serve_broken(
        &world,
        "text/event-stream",
        &format!("data: session={CANARY}\n\n"),
    );
    let capture = json!({"name": "it", "from": "regex", "expr": "session=(\\w+)", "secret": true});

    let execution = world.attempt(json!({"captures": [capture]}));

    assert_eq!(execution.texts("in"), ["session=********"]);
    assert_eq!(execution["outputs"], json!([]));
    world.assert_nowhere(CANARY);
}

#[test]
fn the_start_of_json_that_a_secret_capture_would_have_read_is_left_out() {
    let world = World::new();
    serve_broken(
        &world,
        "application/json",
        &format!(r#"{{"it": "{CANARY}", "more"#),
    );
    let capture = json!({"name": "it", "from": "json", "expr": "$.it", "secret": true});

    let execution = world.attempt(json!({"captures": [capture]}));

    assert_eq!(execution["warnings"].each("code"), json!(["body_withheld"]));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_failure_after_a_redirect_keeps_the_last_head() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, world.api.authority());
    world.api.on("/x", Reply::redirect(302, "/y"));
    world.api.on(
        "/y",
        Reply::bytes("moved")
            .status(303)
            .header("Location", CLOSED)
            .header("X-Echo", CANARY),
    );

    let execution = world.attempt(json!({"method": "POST"}));

    let response = &execution["response"];
    assert_eq!(execution.ending(), ("failed", "connect"));
    assert_eq!(response["status"], 303);
    assert_eq!(response["redirects"].each("status"), json!([302]));
    assert_eq!(
        [response.header("x-echo"), response.header("content-length")],
        [MASK, MASK]
    );
}

#[test]
fn a_timeout_keeps_the_start() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"settings": {"timeoutMs": 1500}}));
    let mut live = world.execute_live(&request, json!({}));
    let mut feed = calls.next().head(&["Content-Type: text/plain"]);

    // It ends inside a character.
    feed.send(b"caf\xc3");

    let finished = live.finished();
    assert_eq!(finished.ending(), ("failed", "timeout"));
    assert_eq!(finished["response"]["body"], "caf");
}

#[test]
fn a_script_gets_an_error_and_no_half_of_a_response() {
    let world = World::new();
    serve_broken(&world, "text/plain", "the first half");
    let script = "pm.sendRequest('{{base}}/x', (error, reply) => console.log(!!error, !!reply));";

    let execution = world.send(json!({"url": "{{base}}/main", "scripts": {"pre": script}}));

    assert_eq!(execution["console"][0]["text"], "true false");
}
