//! Keeps the messages of a stream, and passes each on to a follower at once.

use std::time::Duration;

use super::Follower;
use crate::{
    engine::{
        http::{RawMessage, Response},
        redact::{KnownSecrets, LiveMask},
    },
    load::{self, BodyMeter},
    model::{Code, Direction, Notice, StreamKind, limits},
};

/// While a stream lasts, a message is in memory as it came, and perhaps as an event that waits.
const COPIES_OF_A_MESSAGE: usize = 2;
/// What one copy of a message takes beside its text.
const BYTES_AROUND_A_MESSAGE: usize = 128;

/// A normal closure, and one that gives no code.
const ORDINARY_CLOSE_CODES: [u16; 2] = [1000, 1005];

pub struct MessageLog<'a> {
    pub messages: Vec<RawMessage>,
    /// Of their texts.
    pub bytes: usize,
    count_in: usize,
    close_after: Option<u32>,
    has_left_some_out: bool,
    meter: BodyMeter,
    pub follower: Option<MaskedFollower<'a>>,
}

/// A follower, and the mask through which they see each event.
pub struct MaskedFollower<'a> {
    pub follower: &'a mut Follower,
    pub mask: LiveMask,
}

impl<'a> MessageLog<'a> {
    pub fn new(
        limit: usize,
        close_after: Option<u32>,
        follower: Option<MaskedFollower<'a>>,
    ) -> Self {
        let most = limit + limits::MESSAGES * BYTES_AROUND_A_MESSAGE;
        Self {
            messages: Vec::new(),
            bytes: 0,
            count_in: 0,
            close_after,
            has_left_some_out: false,
            meter: BodyMeter::for_stream(most, COPIES_OF_A_MESSAGE),
            follower,
        }
    }

    pub fn tell_head(&self, response: &Response, stream: Option<StreamKind>) {
        if let Some(MaskedFollower { follower, mask }) = &self.follower {
            follower.tell(mask.head(response, stream));
        }
    }

    pub async fn add(&mut self, mut message: RawMessage, at: Duration, secrets: &mut KnownSecrets) {
        if self.is_full() {
            self.has_left_some_out = true;
            return;
        }
        let size = message.size();
        let around = (self.messages.len() + 1) * BYTES_AROUND_A_MESSAGE;
        self.meter.provide_for(self.bytes + size + around).await;

        message.at = at;
        if let Some(MaskedFollower { follower, mask }) = &mut self.follower
            && !follower.events.is_closed()
        {
            follower.tell(load::compute_on(size, || {
                mask.message(message.clone(), secrets)
            }));
        }
        self.bytes += size;
        self.count_in += usize::from(message.direction == Direction::In);
        self.messages.push(message);
    }

    pub fn is_full(&self) -> bool {
        self.messages.len() >= limits::MESSAGES
    }

    /// Whether as many have come in as `closeAfter` asks for.
    pub fn has_enough(&self) -> bool {
        self.close_after
            .is_some_and(|count| self.count_in >= count as usize)
    }

    /// For a stream that has ended without a fault. A run would otherwise pass it in silence.
    pub fn warnings(&self, response: &Response) -> Vec<Notice> {
        let mut sentences = Vec::new();
        if self.has_left_some_out {
            let most = limits::MESSAGES;
            sentences.push(format!(
                "Only the first {most} messages are listed. The body has the rest."
            ));
        }
        if response.body.truncated {
            sentences.push("The stream was ended at the limit of a response.".to_owned());
        } else if let Some(wanted) = self.close_after.filter(|_| !self.has_enough()) {
            let count = self.count_in;
            sentences.push(format!(
                "The stream ended after {count} of the {wanted} messages \
                 that `closeAfter` waits for."
            ));
        }

        let close = response
            .stream
            .as_ref()
            .and_then(|stream| stream.close.as_ref());
        if let Some(close) = close.filter(|close| !ORDINARY_CLOSE_CODES.contains(&close.code)) {
            sentences.push(format!(
                "The host closed the WebSocket with the code {}.",
                close.code
            ));
        }

        let warn = |message| Notice::new(Code::Protocol, message);
        sentences.into_iter().map(warn).collect()
    }
}
