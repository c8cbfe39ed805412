//! WebSocket requests.

use tokio_tungstenite::tungstenite::{Message, protocol::CloseFrame};

use crate::support::*;

fn world() -> World {
    with_chat(World::new())
}

/// `{{chat}}` is then a WebSocket that echoes.
fn with_chat(world: World) -> World {
    world.api.echo_socket("/chat");
    world.var(&world.staging, "chat", &world.api.socket_url("/chat"));
    world
}

/// A request that sends these texts, and ends once each has come back.
fn chat(texts: &[&str]) -> Value {
    let messages: Vec<_> = texts.iter().map(|text| json!({"text": text})).collect();
    json!({"url": "{{chat}}", "messages": messages, "settings": {"closeAfter": texts.len()}})
}

fn open(world: &World, client: &Client) -> Live {
    let mut live = client.execute_live(&world.request(json!({"url": "{{chat}}"})), json!({}));
    assert_eq!(live.expect("head")["status"], 101);
    live
}

#[test]
fn the_handshake_has_the_headers_the_auth_and_the_cookies() {
    let world = world();
    world.api.on(
        "/x",
        Reply::bytes("").header("Set-Cookie", "session=fake-1"),
    );
    world.send(json!({}));
    let fields = json!({
        "method": "POST",
        "headers": rows(&[("X-Room", "lobby"), ("Sec-WebSocket-Extensions", "permessage-deflate")]),
        "auth": {"type": "bearer", "token": "fake-token"},
    });

    let execution = world.send(merged(chat(&["hi"]), fields));

    let handshake = &world.api.seen()[1];
    assert_eq!(handshake.method, "GET");
    assert_eq!(handshake.header("X-Room"), "lobby");
    assert_eq!(handshake.header("Authorization"), "Bearer fake-token");
    assert_eq!(handshake.header("Cookie"), "session=fake-1");
    assert_eq!(handshake.header("Sec-WebSocket-Extensions"), "");
    assert_eq!(execution["request"]["url"], world.api.socket_url("/chat"));
    assert_eq!(
        execution["warnings"].each("code"),
        json!(["header_ignored"])
    );
}

#[test]
fn messages_are_filled_in_and_masked_both_ways() {
    let world = world();
    world.secret(&world.staging, "key", SECRET);
    let mut fields = chat(&["key {{key}}", r#"{"key": "{{key}}"}"#]);
    fields["messages"]
        .as_array_mut()
        .unwrap()
        .push(json!({"text": "{{off}}", "enabled": false}));
    let request = world.request(fields);

    let preview = world.preview(&request, json!({}));
    let stored = world.stored(&world.execute_live(&request, json!({})).finished());

    let shown = ["key ********", r#"{"key": "********"}"#];
    assert_eq!(preview["request"]["messages"], json!(shown));
    assert_eq!(stored["request"]["messages"], json!(shown));
    assert_eq!(stored.texts("out"), shown);
    assert_eq!(stored.texts("in"), shown);
    assert_eq!(stored["response"].body(), json!(shown));
    assert_eq!(
        world.api.messages()[1],
        format!(r#"{{"key": {}}}"#, json!(SECRET))
    );
    world.assert_nowhere(CANARY);
}

#[test]
fn history_shows_no_override_of_a_message() {
    let world = world();
    let call = json!({"overrides": [{"name": "n", "value": "7"}]});

    let execution = world.execute(&world.request(chat(&["order {{n}}"])), call);

    assert_eq!(execution.texts("out"), ["order 7"]);
    assert_eq!(world.stored(&execution).texts("out"), ["order {{n}}"]);
}

#[test]
fn captures_assertions_and_scripts_read_an_array_of_the_texts_in_a_run_too() {
    let world = world();
    let checks = json!({
        "captures": [{"name": "last", "from": "json", "expr": "$[1]"}],
        "assertions": [{"from": "json", "expr": "$[0]", "op": "eq", "value": "one"}],
        "scripts": {"post": "pm.test('two', () => pm.expect(pm.response.json()).to.eql(['one', 'two']));"},
    });
    world.request(merged(chat(&["one", "two"]), checks));

    let run = world.run(json!({}));

    assert_eq!(run["status"], "passed");
    assert_eq!(run["counts"]["assertions"], 2);
    assert_eq!(
        world.items(&world.at("outputs")).named("last")["value"],
        "two"
    );
}

#[test]
fn to_a_binding_a_message_is_a_body() {
    let world = world();
    let key = world.bound_secret(&world.staging, "key", CANARY, world.api.authority());
    assert_eq!(
        world.attempt(chat(&["{{key}}"])).ending(),
        ("blocked", "host_not_allowed")
    );
    world.api.assert_untouched();

    world.patch(&format!("/variables/{key}"), json!({"anywhere": true}));
    let script = json!({"scripts": {"post": "console.log(pm.response.text().length)"}});
    let execution = world.send(merged(chat(&["{{key}}"]), script));

    assert_eq!(world.api.messages(), [CANARY]);
    assert_eq!(
        execution["console"][0]["text"],
        r#"["********"]"#.len().to_string()
    );
}

#[test]
fn an_open_websocket_takes_more_messages_from_its_caller() {
    let world = world();
    world.secret(&world.staging, "key", CANARY);
    let editor = world.member("editor");
    let mut live = open(&world, &editor);

    assert_eq!(world.say(&live.id, "from another"), 403);
    assert_eq!(editor.say(&live.id, "key {{key}}"), 202);

    assert_eq!(live.expect("message")["direction"], "out");
    assert_eq!(live.expect("message")["data"], "key ********");
    editor.cancel(&live.id);
    assert_eq!(live.expect("finished").texts("out"), ["key ********"]);
    assert_eq!(editor.say(&live.id, "late"), 409);
    assert_eq!(world.api.messages(), [format!("key {CANARY}")]);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_runner_cannot_add_a_message() {
    let world = world();
    let runner = world.member("runner");
    let live = open(&world, &runner);

    assert_eq!(runner.say(&live.id, "{{key}}"), 403);
}

#[test]
fn a_later_message_obeys_the_rules_and_a_refusal_leaves_the_socket_open() {
    let world = world();
    let fields = json!({
        "name": "key",
        "value": CANARY,
        "secret": true,
        "hosts": ["a.test"],
        "anywhere": true,
    });
    world.define(&world.staging, fields);
    let mut live = open(&world, &world);

    for text in ["{{key}}", "{{missing}}", "fine"] {
        world.say(&live.id, text);
    }

    assert_eq!(live.expect("unsent")["code"], "host_not_allowed");
    assert_eq!(live.expect("unsent")["names"], json!(["missing"]));
    live.expect("message");
    live.expect("message");
    assert_eq!(world.api.messages(), ["fine"]);
    world.cancel(&live.id);
    assert_eq!(live.finished()["warnings"].list().len(), 2);
}

#[test]
fn only_a_websocket_takes_a_message() {
    let world = world();
    let calls = world.api.by_hand("/x");
    let mut live = world.execute_live(&world.request(json!({})), json!({}));
    let _feed = calls.next_events();
    live.expect("head");

    assert_eq!(world.say(&live.id, "hi"), 409);
}

#[test]
fn a_ping_is_answered_binary_is_base64_and_a_close_completes() {
    let world = world();
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"url": world.api.socket_url("/x")}));
    let mut live = world.execute_live(&request, json!({}));
    let mut socket = calls.next_socket();

    socket.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(socket.read().unwrap(), Message::Pong("there?".into()));
    socket.send(Message::binary(vec![1, 2, 3])).unwrap();
    let goodbye = CloseFrame {
        code: 4001.into(),
        reason: "kicked".into(),
    };
    socket.close(Some(goodbye)).unwrap();

    let finished = live.finished();
    assert_eq!(finished.ending(), ("completed", ""));
    assert_eq!(finished.texts("in"), ["AQID"]);
    assert_eq!(finished["response"]["body"], "[]");
    assert_eq!(
        finished["warnings"][0]["message"],
        "The host closed the WebSocket with the code 4001."
    );
    assert_eq!(
        finished["response"]["close"],
        json!({"code": 4001, "reason": "kicked"})
    );
}

#[test]
fn a_peer_that_vanishes_fails_it_and_what_came_is_kept() {
    let world = world();
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"url": world.api.socket_url("/x")}));
    let mut live = world.execute_live(&request, json!({}));

    calls
        .next_socket()
        .send(Message::text("last words"))
        .unwrap();

    let finished = live.finished();
    assert_eq!(finished.ending(), ("failed", "protocol"));
    assert_eq!(finished.texts("in"), ["last words"]);
}

#[test]
fn a_flood_ends_at_the_limit() {
    let world = World::with(&["--max-response", "1KiB"], &[]);
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"url": world.api.socket_url("/x")}));

    for (length, kept) in [(100, 10), (2000, 0)] {
        let mut live = world.execute_live(&request, json!({}));
        let mut socket = calls.next_socket();
        while socket.send(Message::text("a".repeat(length))).is_ok() {}

        let finished = live.finished();
        assert_eq!(finished["response"]["truncated"], true);
        assert_eq!(finished.texts("in").len(), kept);
    }
}

#[test]
fn large_messages_to_a_server_that_echoes_do_not_stall() {
    let world = with_chat(World::with(&["--max-response", "64MiB"], &[]));
    world.var(&world.staging, "large", &"a ".repeat(500_000));

    let execution = world.send(chat(&["{{large}}"; 8]));

    assert_eq!(execution.texts("in").len(), 8);
}

#[test]
fn a_refused_handshake_fails_and_shows_the_answer() {
    let world = world();
    world
        .api
        .on("/chat", Reply::bytes("log in first").status(401));

    let execution = world.attempt(chat(&["hi"]));

    assert_eq!(execution.ending(), ("failed", "protocol"));
    assert_has(execution.error_message(), "it answered 401, and not 101");
    assert_eq!(execution["response"]["body"], "log in first");
}

#[test]
fn a_handshake_follows_a_redirect_only_within_its_origin() {
    let world = world();
    let other = Mock::start();
    let moved = merged(chat(&["hi"]), json!({"url": world.api.socket_url("/old")}));

    world
        .api
        .on("/old", Reply::redirect(307, &world.api.socket_url("/chat")));
    world.send(moved.clone());
    world.api.on("/old", Reply::redirect(307, &other.url));
    let execution = world.attempt(moved);

    assert_eq!(
        execution["warnings"].each("code"),
        json!(["redirect_not_followed"])
    );
    other.assert_untouched();
}

#[test]
fn under_a_protected_environment_it_needs_confirmation() {
    let world = world();
    world.edit_staging(json!({"protected": true}));

    assert_eq!(
        world.attempt(chat(&["hi"])).ending(),
        ("blocked", "confirmation_required")
    );
}

#[test]
fn a_changed_message_changes_the_fingerprint() {
    let world = world();
    let request = world.request(chat(&["one"]));
    let shown = world.preview(&request, json!({}));

    world.patch(&format!("/requests/{request}"), chat(&["two"]));

    let call = json!({"expect": shown["fingerprint"]});
    world.refused(&format!("POST /requests/{request}/execute"), call, 412);
}

#[test]
fn messages_with_an_http_url_are_said_to_be_left_out() {
    let world = world();

    let execution = world.send(json!({"messages": [{"text": "hi"}]}));

    assert_has(
        execution["warnings"][0]["message"].str(),
        "The messages are left out",
    );
}

#[test]
fn a_script_cannot_open_one() {
    let world = world();
    let script = "pm.sendRequest('{{chat}}', () => {});";

    let execution = world.send(json!({"scripts": {"pre": script}}));

    assert_eq!(execution["warnings"].each("code"), json!(["invalid_url"]));
    assert_eq!(world.api.paths(), ["/x"]);
}
