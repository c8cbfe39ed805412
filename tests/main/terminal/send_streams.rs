//! `hushpost send` while a response is still coming.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use tokio_tungstenite::tungstenite::Message;

use super::send_command;
use crate::support::{background_run::signal, *};

const NDJSON: &str = "Content-Type: application/x-ndjson";

fn start(world: &World, words: &str) -> Terminal {
    Terminal::start(&world.home, &mut send_command(world, words))
}

fn only_execution(world: &World) -> Value {
    eventually(|| !world.items(&world.at("executions")).list().is_empty());
    world.items(&world.at("executions"))[0].take()
}

#[test]
fn each_event_is_printed_redacted_before_the_next_is_sent() {
    let world = World::new();
    world.secret(&world.project, "key", CANARY);
    let calls = world.api.by_hand("/x");
    let terminal = start(&world, "Acme/Shop {{base}}/x");
    let mut feed = calls.next_events();

    feed.send(format!(
        "event: delta\nid: 7\ndata: one\ndata: {CANARY}\n\n"
    ));
    let first = "event: delta\nid: 7\ndata: one\ndata: ********\n\n";
    eventually(|| terminal.out() == first);
    feed.send("data: two\n\n");
    feed.end();

    assert_eq!(
        terminal.ended().exits(0).out,
        format!("{first}data: two\n\n")
    );
}

#[test]
fn a_streams_head_comes_before_its_first_line() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let terminal = start(&world, "Acme/Shop {{base}}/x -i");

    let mut feed = calls.next().head(&[NDJSON]);
    eventually(|| terminal.out().ends_with("\r\n\r\n"));
    let head = terminal.out();
    feed.send("{\"n\": 1}\n{\"n\": 2}");
    feed.end();

    assert!(head.starts_with("HTTP/1.1 200 OK\r\n"), "{head}");
    assert_eq!(
        terminal.ended().exits(0).out,
        head + "{\"n\": 1}\n{\"n\": 2}\n"
    );
}

#[test]
fn lines_past_the_limit_of_messages_are_printed_too() {
    let world = World::new();
    let lines: String = (0..100_003).map(|number| format!("{number}\n")).collect();
    let reply = Reply::bytes(lines.clone()).header("Content-Type", "application/x-ndjson");
    world.api.on("/x", reply);

    let ran = world.cli("send Acme/Shop {{base}}/x", &[]);

    assert_eq!(ran.code, 0, "{}", ran.err);
    assert!(ran.out == lines, "{} lines", ran.out.lines().count());
}

#[test]
fn a_websocket_prints_a_line_for_each_message_that_comes_in() {
    let world = World::new();
    let calls = world.api.by_hand("/chat");
    world.request(json!({
        "url": world.api.socket_url("/chat"),
        "messages": [{"text": "hello"}],
        "settings": {"closeAfter": 2},
    }));
    let terminal = start(&world, "Acme/Shop/R");

    let mut socket = calls.next_socket();
    socket.read().unwrap();
    socket.send(Message::text("one")).unwrap();
    socket.send(Message::text("two")).unwrap();

    assert_eq!(terminal.ended().exits(0).out, "one\ntwo\n");
}

#[test]
fn ctrl_c_cancels_the_execution() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let terminal = start(&world, "Acme/Shop {{base}}/x");
    let unanswered = calls.next();

    signal(&terminal.process, "INT");

    assert_eq!(
        terminal.ended().exits(1).err,
        "hushpost: The execution was cancelled.\n"
    );
    unanswered.assert_closed();
    assert_eq!(only_execution(&world).ending(), ("failed", "cancelled"));
}

#[test]
fn a_closed_pipe_cancels_the_execution_and_ends_quietly() {
    let world = World::new();
    let calls = world.api.by_hand("/x");
    let mut command = send_command(&world, "Acme/Shop {{base}}/x");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = command.spawn().unwrap();
    let mut feed = calls.next().head(&[NDJSON]);

    feed.send("1\n");
    let mut reader = BufReader::new(process.stdout.take().unwrap());
    reader.read_line(&mut String::new()).unwrap();
    drop(reader);
    // A process that another test is starting may hold the pipe open for a moment.
    eventually(|| {
        feed.send("2\n");
        process.try_wait().unwrap().is_some()
    });

    let output = process.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(only_execution(&world).ending(), ("failed", "cancelled"));
}

#[test]
fn a_server_that_goes_away_in_a_stream_is_a_failure() {
    let mut world = World::new();
    let calls = world.api.by_hand("/x");
    let terminal = start(&world, "Acme/Shop {{base}}/x");
    let mut feed = calls.next().head(&[NDJSON]);
    feed.send("1\n");
    eventually(|| terminal.out() == "1\n");

    world.server.kill();

    let expected = format!(
        "hushpost: the answer from {} broke off. The request may have been sent\n",
        world.url
    );
    assert_eq!(terminal.ended().exits(1).err, expected);
}
