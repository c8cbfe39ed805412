//! Cancelling an execution, at each of its stages and from each door.

use std::thread;

use crate::support::{background_run::*, *};

const CANCELLED: (&str, &str) = ("failed", "cancelled");

#[test]
fn a_cancelled_stream_keeps_what_has_arrived_and_hangs_up() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let mut live = world.execute_live(&world.request(json!({})), json!({}));
    let mut feed = calls.next_events();
    feed.send("data: one\n\n");
    live.expect("head");
    live.expect("message");
    assert_eq!(world.metric("hushpost_live_executions"), 1.0);

    assert_eq!(world.cancel(&live.id), 202);

    let stored = world.stored(&live.expect("finished"));
    assert_eq!(stored.ending(), CANCELLED);
    assert_eq!(stored.texts("in"), ["one"]);
    assert_eq!(stored["response"]["truncated"], true);
    feed.assert_closed();
    assert_eq!(world.cancel(&live.id), 409);
}

#[test]
fn its_caller_or_an_editor_can_cancel_it() {
    let world = World::new();
    let _calls = world.api.by_hand("/x");
    let caller = world.member("runner");
    let request = world.request(json!({}));

    for canceller in [caller.clone(), world.member("editor")] {
        let mut live = caller.execute_live(&request, json!({}));
        assert_eq!(world.member("runner").cancel(&live.id), 403);

        assert_eq!(canceller.cancel(&live.id), 202);
        assert_eq!(live.expect("finished").ending(), CANCELLED);
    }
}

#[test]
fn each_stage_that_waits_can_be_cancelled() {
    let world = World::new();
    let calls = world.api.by_hand("/held");
    let capture = json!({"name": "n", "from": "status", "auto": true});
    world.request(json!({"name": "Log in", "url": "{{base}}/held", "captures": [capture]}));
    let script = "pm.sendRequest('{{base}}/held', () => {});";
    let oauth = json!({"type": "oauth2", "tokenUrl": "{{base}}/held", "clientId": "app"});

    let cases = vec![
        case("the head", json!({"url": "{{base}}/held"}), 0),
        case("a login", json!({"url": "{{base}}/{{n}}"}), 1),
        case("a token", json!({"auth": oauth}), 0),
        case("a script before", json!({"scripts": {"pre": script}}), 1),
        case("a script after", json!({"scripts": {"post": script}}), 1),
    ];
    check_cases(cases, |mut fields, other_requests| {
        fields["settings"] = json!({"timeoutMs": 600_000});
        let mut live = world.execute_live(&world.request(fields), json!({}));
        let feed = calls.next();

        world.cancel(&live.id);

        let finished = live.finished();
        assert_eq!(finished.ending(), CANCELLED);
        assert_eq!(finished["otherRequests"], other_requests);
        feed.assert_closed();
    });
}

#[test]
fn a_script_that_computes_is_killed_and_nothing_is_sent() {
    let world = World::new();
    let request = world.request(json!({"scripts": {"pre": "for (;;) {}"}}));
    let mut live = world.execute_live(&request, json!({}));

    world.cancel(&live.id);

    assert_eq!(live.expect("finished").ending(), CANCELLED);
    world.api.assert_untouched();
    assert_eq!(
        world.metric(r#"hushpost_script_workers{state="busy"}"#),
        0.0
    );
}

#[test]
fn a_caller_who_loses_access_gets_nothing_more_and_the_stream_ends() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let person = world.person("leaver", "runner");
    let request = world.request(json!({"settings": {"timeoutMs": 600_000}}));
    let mut live = person.client.execute_live(&request, json!({}));
    let mut feed = calls.next_events();
    live.expect("head");

    world.delete(&person.membership);
    feed.send("data: too late\n\n");

    assert!(live.events.wait().is_none());
    feed.assert_closed();
    let path = format!("/executions/{}", live.id);
    eventually(|| world.answer(&format!("GET {path}"), "").status == 200);
    assert_has(world.get(&path).error_message(), "access ended");
}

#[test]
fn a_server_that_stops_ends_its_streams_and_stores_them() {
    let mut world = World::new();
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"settings": {"timeoutMs": 600_000}}));
    let mut live = world.execute_live(&request, json!({}));
    let _feed = calls.next_events();
    live.expect("head");

    signal(&world.process, "TERM");

    let finished = live.expect("finished");
    assert_eq!(
        finished.error_message(),
        "The server was stopped during the stream."
    );
    assert!(world.server.process.wait().unwrap().success());
    assert_eq!(world.home.count_rows("execution"), 1);
}

#[test]
fn an_agent_cancels_by_the_id_of_its_call() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let arguments = json!({"requestId": world.request(json!({}))});
    let agent = world.member("runner");
    let cancel = |client: &Client| {
        let message = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}});
        assert_eq!(mcp_post(client, &message).status, 202);
    };

    thread::scope(|scope| {
        let first = scope.spawn(|| mcp_tool(&agent, "execute_request", arguments.clone()));
        let feed = calls.next();
        cancel(&world.member("editor"));
        feed.head(&["X-A: 1"]).end();
        assert_eq!(first.join().unwrap().ending(), ("completed", ""));

        let second = scope.spawn(|| mcp_tool(&agent, "execute_request", arguments.clone()));
        let _feed = calls.next();
        eventually(|| {
            cancel(&agent);
            second.is_finished()
        });
        assert_eq!(second.join().unwrap().ending(), CANCELLED);
    });
}

#[test]
fn an_agent_that_hangs_up_cancels_its_call() {
    use std::io::Write;

    let world = World::new();
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"settings": {"timeoutMs": 600_000}}));
    let params = json!({"name": "execute_request", "arguments": {"requestId": request}});
    let body =
        json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).to_string();
    let mut agent = std::net::TcpStream::connect(world.url.trim_start_matches("http://")).unwrap();
    write!(
        agent,
        "POST /mcp HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer {ADMIN}\r\n\
         Accept: application/json, text/event-stream\r\nContent-Type: application/json\r\n\
         Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let feed = calls.next();

    drop(agent);

    feed.assert_closed();
    eventually(|| !world.items(&world.at("executions")).list().is_empty());
    assert_eq!(world.items(&world.at("executions"))[0].ending(), CANCELLED);
}

#[test]
fn ctrl_c_cancels_a_request_that_hangs_and_reports_it() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    world.request(json!({"settings": {"timeoutMs": 600_000}}));
    world
        .home
        .write("a.http", format!("GET {}/x", world.api.url));
    let on_server = || BackgroundRun::on_server(&world, ADMIN);
    let of_file = || BackgroundRun::start(&world.home, "a.http", &[]);

    for start in [&on_server as &dyn Fn() -> BackgroundRun, &of_file] {
        let run = start();
        let feed = calls.next();

        run.interrupt();

        feed.assert_closed();
        let reports = run.exits(1);
        reports.assert_reports_one_request();
        assert_has(&reports.terminal, "The execution was cancelled.");
    }
}
