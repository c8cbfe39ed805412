//! Server-sent events and NDJSON.

use std::{thread::sleep, time::Duration};

use crate::support::*;

const NDJSON: &str = "application/x-ndjson";

#[test]
fn each_event_passes_before_the_next_is_sent() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let mut live = world.execute_live(&world.request(json!({})), json!({}));
    let mut feed = calls.next_events();
    assert_eq!(live.expect("head")["stream"], "sse");

    feed.send("data: one\n\n");
    assert_eq!(live.expect("message")["data"], "one");
    feed.send("event: price\nid: 7\ndata: two\ndata: lines\n\n");
    let second = live.expect("message");
    feed.end();

    assert_eq!(
        [&second["event"], &second["id"], &second["data"]],
        ["price", "7", "two\nlines"]
    );
    let stored = world.stored(&live.expect("finished"));
    assert_eq!(stored["response"]["messages"][1], second);
    assert_eq!(stored["response"]["truncated"], false);
}

#[test]
fn a_reply_as_json_has_the_messages_beside_the_body_and_a_list_has_neither() {
    let world = World::new();
    world.api.on(
        "/x",
        Reply::bytes(b"1\n\xff\n3").header("Content-Type", NDJSON),
    );

    let execution = world.send(json!({}));

    assert_eq!(execution.texts("in"), ["1", "/w==", "3"]);
    assert_eq!(execution["response"]["messages"][1]["encoding"], "base64");
    let listed = &world.items(&world.at("executions"))[0]["response"];
    assert_eq!(listed["stream"], "ndjson");
    assert!(listed["messages"].is_null());
}

#[test]
fn close_after_ends_an_endless_stream_and_its_checks_run() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let assertion = json!({"from": "body", "op": "eq", "value": "1\n2\n"});
    let request = world.request(json!({"settings": {"closeAfter": 2}, "assertions": [assertion]}));
    let mut live = world.execute_live(&request, json!({}));
    let mut feed = calls.next().head(&["Content-Type: application/x-ndjson"]);

    feed.send("1\n2\n3\n4");

    let finished = live.finished();
    assert_eq!(finished.ending(), ("completed", ""));
    assert_eq!(finished.texts("in"), ["1", "2"]);
    assert_eq!(finished["assertions"].each("passed"), json!([true]));
    feed.assert_closed();
}

#[test]
fn a_member_is_not_found_absent_from_a_body_that_is_no_json() {
    let world = World::new();
    let absent = json!({"assertions": [{"from": "json", "expr": "$.error", "op": "exists", "value": false}]});

    for (body, passes) in [("{}\n{\"error\": 1}\n", false), ("", true)] {
        world
            .api
            .on("/x", Reply::bytes(body).header("Content-Type", NDJSON));

        assert_eq!(
            world.send(absent.clone())["assertions"][0]["passed"],
            passes
        );
    }
}

#[test]
fn a_stream_that_gives_less_than_was_asked_for_says_so() {
    let world = World::new();
    world.api.on(
        "/x",
        Reply::bytes("1\n").header("Content-Type", "application/x-ndjson ; charset=utf-8"),
    );

    let execution = world.send(json!({"settings": {"closeAfter": 3}}));

    assert_eq!(
        execution["warnings"][0]["message"],
        "The stream ended after 1 of the 3 messages that `closeAfter` waits for."
    );
}

#[test]
fn a_followed_stream_outlasts_its_timeout_and_ends_by_silence() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"settings": {"timeoutMs": 2500}}));
    let mut live = world.execute_live(&request, json!({}));
    let mut feed = calls.next_events();

    for _ in 0..30 {
        feed.send(": still here\n");
        sleep(Duration::from_millis(100));
    }
    feed.send("data: late\n\n");

    let finished = live.finished();
    assert_eq!(finished.error_message(), "The host was silent for 2500 ms.");
    assert_eq!(finished.texts("in"), ["late"]);
}

#[test]
fn a_stream_with_no_end_that_nobody_follows_names_the_setting_that_would_end_it() {
    let world = World::new();
    let calls = world.api.by_hand("/x");

    let execution = std::thread::scope(|threads| {
        let sending = threads.spawn(|| world.attempt(json!({"settings": {"timeoutMs": 2500}})));
        let mut feed = calls.next_events();
        feed.send("data: one\n\n");
        sending.join().unwrap()
    });

    assert_eq!(execution.ending(), ("failed", "timeout"));
    assert_has(execution.error_message(), "set `closeAfter`");
    assert_eq!(execution.texts("in"), ["one"]);
}

#[test]
fn a_flood_ends_at_the_limit_though_nobody_reads() {
    let world = World::with(&["--max-response", "1KiB"], &[]);
    let calls = world.api.by_hand("/x");
    let mut live = world.execute_live(&world.request(json!({})), json!({}));
    let mut feed = calls.next_events();

    while feed.send("data: 0123456789\n\n".repeat(100)) {}

    let finished = live.finished();
    assert_eq!(finished.ending(), ("completed", ""));
    assert_eq!(finished["response"]["truncated"], true);
    assert_eq!(finished.texts("in").len(), 1024 / 18);
}

#[test]
fn past_the_most_messages_the_body_goes_on() {
    let world = World::new();
    world.api.on(
        "/x",
        Reply::bytes("1\n".repeat(100_001)).header("Content-Type", NDJSON),
    );

    let execution = world.send(json!({}));

    assert_eq!(execution.texts("in").len(), 100_000);
    assert_eq!(execution["response"]["size"], 200_002);
    assert_has(
        execution["warnings"][0]["message"].str(),
        "Only the first 100000 messages",
    );
}

#[test]
fn a_token_that_came_of_a_bound_secret_is_masked_in_later_messages() {
    let world = World::new();
    world.bound_secret(
        &world.staging,
        "key",
        "fake-bound-key",
        world.api.authority(),
    );
    let lines = format!(
        "{}\n{}\n",
        json!({"access_token": CANARY}),
        json!({"again": CANARY})
    );
    world
        .api
        .on("/x", Reply::bytes(lines).header("Content-Type", NDJSON));
    let request = world.request(json!({"auth": {"type": "bearer", "token": "{{key}}"}}));

    let finished = world.execute_live(&request, json!({})).finished();

    assert_eq!(finished.texts("in")[1], r#"{"again":"********"}"#);
    world.assert_nowhere(CANARY);
}

#[test]
fn bytes_that_cannot_be_searched_give_no_messages() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let text = format!("\u{feff}{CANARY}\n");
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let packed = Reply::bytes("packed\n").header("Content-Encoding", "lz4");

    for reply in [Reply::bytes(utf_16), packed] {
        world.api.on("/x", reply.header("Content-Type", NDJSON));
        let mut live = world.execute_live(&world.request(json!({})), json!({}));

        live.expect("head");
        assert_eq!(live.expect("finished")["response"]["messages"], json!([]));
    }
}
