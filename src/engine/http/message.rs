//! The messages of a stream, unredacted.

use std::time::Duration;

use crate::{engine::secrets::Secret, model::Direction};

/// A text for a WebSocket, with its secrets masked where they stand in the two forms for showing.
pub struct OutgoingMessage {
    pub text: Secret,
    pub for_caller: String,
    pub for_history: String,
}

#[derive(Clone)]
pub struct RawMessage {
    pub direction: Direction,
    /// From the start of the send.
    pub at: Duration,
    pub data: Vec<u8>,
    pub is_text: bool,
    pub event: Option<String>,
    pub id: Option<String>,
    /// For one that went out: history's form of `data`, which hides the caller's overrides.
    pub for_history: Option<String>,
}

impl RawMessage {
    pub(super) fn incoming(data: Vec<u8>) -> Self {
        Self {
            direction: Direction::In,
            at: Duration::ZERO,
            is_text: str::from_utf8(&data).is_ok(),
            data,
            event: None,
            id: None,
            for_history: None,
        }
    }

    /// It holds the forms for showing, and not the text itself.
    pub fn outgoing(message: OutgoingMessage) -> Self {
        Self {
            direction: Direction::Out,
            for_history: Some(message.for_history),
            ..Self::incoming(message.for_caller.into_bytes())
        }
    }

    /// The bytes of its texts.
    pub fn size(&self) -> usize {
        let labels = self.event.iter().chain(&self.id);
        self.data.len() + labels.map(String::len).sum::<usize>()
    }
}
