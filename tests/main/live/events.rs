//! An execution as events.

use crate::support::*;

#[test]
fn the_events_are_started_head_and_the_stored_execution() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let reply = Reply::json(json!({"got": CANARY})).header("X-Echo", CANARY);
    world.api.on("/x", reply.status(404));

    let mut live = world.execute_live(&world.request(json!({})), json!({}));

    let head = live.expect("head");
    assert_eq!(head["status"], 404);
    assert_eq!(head.header("x-echo"), MASK);
    let finished = live.expect("finished");
    assert_eq!(finished.id(), live.id);
    assert_eq!(finished["response"].body(), json!({"got": MASK}));
    assert_eq!(world.stored(&finished)["response"], finished["response"]);
    assert!(live.events.wait().is_none());
    world.assert_nowhere(CANARY);
}

#[test]
fn a_blocked_execution_has_no_head() {
    let world = World::new();
    let request = world.request(json!({"url": "{{missing}}"}));

    let mut live = world.execute_live(&request, json!({}));

    assert_eq!(
        live.expect("finished").ending(),
        ("blocked", "unresolved_variable")
    );
}

#[test]
fn a_login_has_no_events_and_the_id_stays() {
    let world = World::new();
    world
        .api
        .on("/login", Reply::json(json!({"n": 7})).status(201));
    let capture = json!({"name": "n", "from": "json", "expr": "$.n", "auto": true});
    world.request(json!({"name": "Log in", "url": "{{base}}/login", "captures": [capture]}));

    let mut live = world.execute_live(&world.request(json!({"url": "{{base}}/{{n}}"})), json!({}));

    assert_eq!(live.expect("head")["status"], 200);
    assert_eq!(live.expect("finished").id(), live.id);
    assert_eq!(
        world.items(&world.at("executions")).each("requestName"),
        json!(["R", "Log in"])
    );
}

#[test]
fn the_head_tells_nothing_of_a_body_that_may_hold_a_bound_secret() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, world.api.authority());
    world
        .api
        .on("/x", Reply::bytes(CANARY).header("ETag", "\"abc\""));

    let head = world
        .execute_live(&world.request(json!({})), json!({}))
        .expect("head");

    assert_eq!(head.header("content-length"), MASK);
    assert_eq!(head.header("etag"), MASK);
}

#[test]
fn a_reader_who_hangs_up_does_not_lose_the_history() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let mut live = world.execute_live(&world.request(json!({})), json!({}));
    let mut feed = calls.next_events();
    feed.send("data: one\n\n");
    live.expect("head");
    let path = format!("/executions/{}", live.id);

    drop(live);
    feed.send("data: two\n\n");
    feed.end();

    eventually(|| world.answer(&format!("GET {path}"), "").status == 200);
    assert_eq!(world.get(&path).texts("in"), ["one", "two"]);
}

#[test]
fn an_endless_stream_ends_some_time_after_its_reader_has_gone() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let live = world.execute_live(
        &world.request(json!({"settings": {"timeoutMs": 1500}})),
        json!({}),
    );
    let mut feed = calls.next_events();
    let path = format!("/executions/{}", live.id);

    drop(live);

    eventually(|| !feed.send("data: tick\n\n"));
    eventually(|| world.answer(&format!("GET {path}"), "").status == 200);
    assert_eq!(world.get(&path).ending(), ("failed", "timeout"));
}

#[test]
fn history_is_in_the_order_of_storing() {
    let world = World::new();
    let calls = world.api.by_hand("/slow");
    let mut slow = world.execute_live(&world.request(json!({"url": "{{base}}/slow"})), json!({}));
    let feed = calls.next_events();
    let quick = world.send(json!({})).id();
    let mut activity = world.follow("/activity", &[]);
    activity.expect("ready");

    feed.end();
    slow.finished();

    activity.expect("history");
    let first_page = world.get(&world.at("executions?limit=1"));
    assert_eq!(first_page["items"].each("id"), json!([slow.id]));
    for cursor in [first_page["nextCursor"].str(), &slow.id] {
        let rest = world.items(&world.at(&format!("executions?cursor={cursor}")));
        assert_eq!(rest.each("id"), json!([quick]));
    }
}

#[test]
fn an_execution_records_its_release_its_tags_and_its_timings() {
    let world = World::new();
    let release = world
        .post(&world.at("releases"), json!({"version": "1"}))
        .id();
    let call = json!({"releaseId": release, "tags": ["Region/Europe"]});

    let stored = world.stored(&world.execute(&world.request(json!({})), call));

    assert_eq!(stored["releaseId"], release);
    assert_eq!(stored["tags"], json!(["Region/Europe"]));
    let timings = &stored["timings"];
    assert!(
        timings["dnsMs"].is_null() && timings["tlsMs"].is_null(),
        "{timings}"
    );
    for step in ["connectMs", "waitMs", "downloadMs"] {
        assert!(timings[step].is_number(), "{timings}");
    }
    assert_eq!(stored["response"]["peer"]["address"], world.api.authority());
}

#[test]
fn the_peer_of_a_secret_host_is_not_shown() {
    let world = World::new();
    world.secret(&world.staging, "port", port_of(&world.api.url));

    let execution = world.send(json!({"url": "http://localhost:{{port}}/x"}));

    assert!(execution["response"]["peer"].is_null());
}
