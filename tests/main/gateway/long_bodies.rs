//! Streams, and bodies that are passed on in pieces.

use std::{
    io::{Read, Write},
    sync::{Mutex, mpsc},
};

use base64::prelude::*;

use super::Scene;
use crate::support::*;

/// A call whose target writes what the test gives it, in chunks.
struct Flow {
    /// `None` ends the body. Dropping it breaks the connection off.
    writes: mpsc::Sender<Option<Vec<u8>>>,
    response: reqwest::Response,
}

impl Flow {
    fn start(scene: &Scene, media: &'static str, first: &[u8]) -> Self {
        let (writes, to_write) = mpsc::channel::<Option<Vec<u8>>>();
        let to_write = Mutex::new(to_write);
        scene.world.api.on_socket("/x", move |_, stream| {
            let head = format!("HTTP/1.1 200 OK\r\nContent-Type: {media}\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n");
            stream.write_all(head.as_bytes()).unwrap();
            for chunk in to_write.lock().unwrap().iter() {
                let bytes = chunk.unwrap_or_default();
                let size = format!("{:x}\r\n", bytes.len());
                stream.write_all(&[size.as_bytes(), &bytes, b"\r\n"].concat()).ok();
            }
        });
        writes.send(Some(first.into())).unwrap();
        let response = scene.runner.open(&format!("/gateway/{}/x", scene.gateway));
        Self { writes, response }
    }

    fn write(&self, bytes: impl Into<Vec<u8>>) {
        self.writes.send(Some(bytes.into())).unwrap();
    }

    /// Reads until there are at least this many bytes.
    fn read(&mut self, length: usize) -> String {
        let mut bytes = Vec::new();
        while bytes.len() < length {
            bytes.extend(block_on(self.response.chunk()).unwrap().unwrap());
        }
        String::from_utf8(bytes).unwrap()
    }

    fn execution(&self) -> String {
        self.response.headers()["Hushpost-Execution"]
            .to_str()
            .unwrap()
            .to_owned()
    }
}

#[test]
fn a_stream_passes_message_by_message_as_it_was_written() {
    let scene = Scene::new("any");
    let first = ": hello\r\n\r\nevent: delta\r\nretry: 5\r\ndata: one\r\n\r\n";
    let mut flow = Flow::start(&scene, "text/event-stream", first.as_bytes());
    assert_eq!(flow.read(first.len()), first);

    let (start, end) = CANARY.split_at(6);
    flow.write(format!("data: two\n\ndata: {start}"));
    assert_eq!(flow.read(1), "data: two\n\n");
    flow.write(format!("{end}\n\n"));
    assert_eq!(flow.read(1), "data: ********\n\n");

    flow.writes.send(None).unwrap();
    assert_eq!(block_on(flow.response.chunk()).unwrap(), None);
    assert_eq!(
        scene.stored(&flow.execution()).texts("in"),
        ["one", "two", MASK]
    );
}

#[test]
fn a_stream_that_breaks_off_loses_its_unfinished_message_and_breaks_off_too() {
    let scene = Scene::new("any");
    let mut flow = Flow::start(&scene, "application/x-ndjson", b"1\nCanary");
    assert_eq!(flow.read(1), "1\n");
    let execution = flow.execution();

    drop(flow.writes);

    assert!(block_on(flow.response.chunk()).is_err());
    assert_eq!(scene.stored(&execution).ending(), ("failed", "protocol"));
}

#[test]
fn a_stream_ends_when_its_caller_hangs_up() {
    let scene = Scene::new("any");
    let (closed_sender, closed) = mpsc::channel();
    scene.world.api.on_socket("/x", move |_, stream| {
        stream
            .write_all(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n")
            .unwrap();
        stream.read_to_end(&mut Vec::new()).ok();
        closed_sender.send(()).unwrap();
    });

    drop(scene.runner.open(&format!("/gateway/{}/x", scene.gateway)));

    closed.recv().unwrap();
    let path = format!("/gateways/{}/executions", scene.gateway);
    eventually(|| !scene.world.items(&path).list().is_empty());
    assert_eq!(
        scene.world.items(&path)[0].ending(),
        ("failed", "cancelled")
    );
}

#[test]
fn a_stream_ends_with_its_callers_access() {
    let scene = Scene::new("any");
    let mut flow = Flow::start(&scene, "text/event-stream", b"data: one\n\n");
    flow.read(1);

    let token = scene.world.items(&scene.world.in_workspace("tokens"))[0].id();
    scene.world.delete(&format!("/tokens/{token}"));

    assert!(block_on(flow.response.chunk()).is_err());
}

#[test]
fn a_long_body_begins_to_arrive_before_it_has_ended() {
    let scene = Scene::new("any");
    let mut flow = Flow::start(&scene, "text/plain", &b"word ".repeat(400_000));
    assert!(flow.read(1_000_000).starts_with("word word"));
}

#[test]
fn a_long_body_is_masked_wherever_it_is_cut_and_history_keeps_its_start() {
    let scene = Scene::on(World::with(&["--max-response", "1MiB"], &[]), "any");
    scene
        .world
        .secret(&scene.world.staging, "unbound", "fake-unbound-secret");
    // Nearly every byte is part of a secret, so that nearly every cut falls inside one.
    let secrets = [
        CANARY.to_owned(),
        hex::encode(CANARY),
        BASE64_STANDARD.encode("fake-unbound-secret"),
        r"\u0043anary4Hq72Xe".to_owned(),
    ];
    let line = secrets.join(" ") + "\n";
    let lines = 20_000;
    scene.world.api.on("/x", Reply::bytes(line.repeat(lines)));

    let answer = scene.call("GET /x");

    let expected = format!("{MASK} {MASK} {MASK} {MASK}");
    let text = answer.text();
    assert_eq!(text.lines().find(|line| *line != expected), None);
    assert_eq!(text.lines().count(), lines);
    let stored = scene.stored(answer.header("Hushpost-Execution"));
    assert_eq!(stored["response"]["truncated"], true);
    assert!(stored["response"]["body"].str().starts_with(&expected));
}
