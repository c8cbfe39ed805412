//! Why an execution ends early.

use std::sync::{Arc, OnceLock};

use futures_util::future::BoxFuture;
use tokio_util::sync::CancellationToken;

use crate::model::{Code, Notice, Outcome, RunReason};

#[derive(Clone)]
pub struct Stop {
    pub outcome: Outcome,
    pub error: Notice,
}

impl Stop {
    /// The request was not sent.
    pub fn blocked(error: Notice) -> Self {
        let outcome = Outcome::Blocked;
        Self { outcome, error }
    }

    /// Something went wrong on the way.
    pub fn failed(error: Notice) -> Self {
        let outcome = Outcome::Failed;
        Self { outcome, error }
    }
}

/// Stops a session from outside. Clones share one signal, and its first reason stands.
#[derive(Clone, Default)]
pub struct StopSignal {
    reason: Arc<OnceLock<RunReason>>,
    cancelled: CancellationToken,
}

impl StopSignal {
    /// No further request starts. The one in flight is finished.
    pub fn stop(&self, reason: RunReason) {
        self.reason.set(reason).ok();
    }

    /// The same, and the execution in flight ends at once.
    pub fn cancel(&self, reason: RunReason) {
        self.stop(reason);
        self.cancelled.cancel();
    }

    pub fn reason(&self) -> Option<RunReason> {
        self.reason.get().copied()
    }

    pub(in crate::engine) fn check_not_cancelled(&self) -> Result<(), Stop> {
        if self.cancelled.is_cancelled() {
            return Err(self.cancellation());
        }
        Ok(())
    }

    /// The work is looked at first, so that a part of it which hears the signal too can end in its
    /// own way.
    pub(in crate::engine) async fn unless_cancelled<F: Future + Unpin>(
        &self,
        work: F,
    ) -> Result<F::Output, Stop> {
        tokio::select! {
            biased;
            output = work => Ok(output),
            () = self.cancelled.cancelled() => Err(self.cancellation()),
        }
    }

    fn cancellation(&self) -> Stop {
        let message = match self.reason() {
            Some(RunReason::AccessEnded) => "The caller's access ended, which cancelled this.",
            Some(RunReason::Timeout) => RunReason::Timeout.sentence(),
            _ => "The execution was cancelled.",
        };
        Stop::failed(Notice::new(Code::Cancelled, message))
    }
}

/// Says whether the caller may still send. It is asked before each request that follows a wait, so
/// that nothing more starts once their access has ended.
pub trait AccessCheck: Send + Sync {
    fn check(&self) -> BoxFuture<'_, Result<(), Notice>>;
}
