//! A caller who follows an execution while it happens.

use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::{engine::redact::Redacted, model::ExecutionEvent};

pub struct Follower {
    /// Nothing waits for a slow reader, and the response limit bounds what piles up for one.
    pub events: mpsc::UnboundedSender<Redacted<ExecutionEvent>>,
    /// Texts to send on a WebSocket, as typed.
    pub texts: mpsc::Receiver<String>,
    /// A stream could go on for an hour, so it ends when the server is told to stop.
    pub server_stopping: CancellationToken,
}

impl Follower {
    /// Whether the execution may go on past its timeout for their sake.
    pub(super) fn is_waiting(&self) -> bool {
        !self.events.is_closed() && !self.server_stopping.is_cancelled()
    }

    pub(super) fn tell(&self, event: Redacted<ExecutionEvent>) {
        // An execution goes on when its caller has hung up.
        self.events.send(event).ok();
    }
}
