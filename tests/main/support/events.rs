//! Reads one of the server's event streams.

use std::sync::{Arc, Mutex};

use super::{LONGEST_WAIT, Value, block_on};

pub struct Events {
    pub(super) response: reqwest::Response,
    pub(super) unread: Vec<u8>,
    pub(super) transcript: Arc<Mutex<Vec<u8>>>,
}

/// An execution that is being followed. Its `started` has been read.
pub struct Live {
    pub id: String,
    pub events: Events,
}

impl Live {
    #[track_caller]
    pub fn expect(&mut self, name: &str) -> Value {
        self.events.expect(name)
    }

    /// Skips to the execution as it ended.
    #[track_caller]
    pub fn finished(&mut self) -> Value {
        loop {
            let event = self.events.wait().expect("the execution finishes");
            if event.name == "finished" {
                return event.data;
            }
        }
    }
}

#[derive(Debug, Default)]
pub struct Event {
    pub name: String,
    pub id: String,
    pub data: Value,
}

impl Events {
    /// Waits for the next event that is no keep-alive. `None` once the stream has ended.
    pub fn wait(&mut self) -> Option<Event> {
        let next = async { tokio::time::timeout(LONGEST_WAIT, self.read_event()).await };
        block_on(next).expect("an event, or the end of the stream, within a minute")
    }

    /// The data of the next event, which must have this name.
    #[track_caller]
    pub fn expect(&mut self, name: &str) -> Value {
        let event = self.wait().expect("the stream goes on");
        assert_eq!(event.name, name, "{event:?}");
        event.data
    }

    async fn read_event(&mut self) -> Option<Event> {
        loop {
            let Some(end) = memchr::memmem::find(&self.unread, b"\n\n") else {
                self.unread.extend(self.response.chunk().await.unwrap()?);
                continue;
            };
            let block: Vec<u8> = self.unread.drain(..end + 2).collect();
            self.transcript.lock().unwrap().extend(&block);
            let event = parse(str::from_utf8(&block).unwrap());
            if !["", "ping"].contains(&event.name.as_str()) {
                return Some(event);
            }
        }
    }
}

fn parse(block: &str) -> Event {
    let mut event = Event::default();
    for line in block.lines() {
        match line.split_once(": ") {
            Some(("event", name)) => event.name = name.into(),
            Some(("id", id)) => event.id = id.into(),
            Some(("data", data)) => event.data = serde_json::from_str(data).unwrap(),
            _ => {}
        }
    }
    event
}
