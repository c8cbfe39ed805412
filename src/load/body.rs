//! Reserves memory for a body while it is read.

use super::{wait_for_memory, within_longest_wait};
use crate::model::Result;

/// This much of any body is read before anything is reserved, so that a length that is only
/// claimed takes nothing from others.
const FREE_BYTES: usize = 512 << 10;
/// A body of unknown length gets room for this many times what has arrived.
const GROWTH: usize = 8;
/// A stream can hold its memory for an hour, so it takes little in advance.
const GROWTH_OF_A_STREAM: usize = 2;

pub struct BodyMeter {
    announced: Option<usize>,
    limit: usize,
    /// How many times over the body will be in memory.
    copies: usize,
    growth: usize,
    /// The length of body that is provided for.
    room: usize,
}

impl BodyMeter {
    pub fn new(announced: Option<usize>, limit: usize, copies: usize) -> Self {
        Self {
            announced,
            limit,
            copies,
            growth: GROWTH,
            room: FREE_BYTES,
        }
    }

    pub fn for_stream(limit: usize, copies: usize) -> Self {
        Self {
            growth: GROWTH_OF_A_STREAM,
            ..Self::new(None, limit, copies)
        }
    }

    /// An empty body, with the capacity that needs no reservation.
    pub fn empty_body(announced: Option<usize>) -> Vec<u8> {
        Vec::with_capacity(announced.unwrap_or(0).min(FREE_BYTES))
    }

    /// Makes room in `body` for `more` bytes. It waits for as long as that takes.
    pub async fn wait_for_room(&mut self, body: &mut Vec<u8>, more: usize) {
        let needed = self.limit.min(body.len() + more);
        if needed > self.room {
            self.provide_for(needed).await;
            body.reserve_exact(self.room - body.len());
        }
    }

    /// Reserves the memory for `needed` bytes in all, wherever they are held.
    pub async fn provide_for(&mut self, needed: usize) {
        if needed.min(self.limit) <= self.room {
            return;
        }

        let expected = match self.announced {
            Some(announced) if announced >= needed => announced,
            _ => needed.max(self.room * self.growth),
        };
        let room = expected.min(self.limit);
        let counted = if self.room > FREE_BYTES { self.room } else { 0 };
        wait_for_memory((room - counted) * self.copies).await.keep();

        self.room = room;
    }

    /// The same, but it fails if the wait is too long.
    pub async fn make_room(&mut self, body: &mut Vec<u8>, more: usize) -> Result<()> {
        within_longest_wait(self.wait_for_room(body, more)).await
    }
}
