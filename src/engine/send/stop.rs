//! Why an execution ends early.

use std::sync::{Arc, OnceLock};

use futures_util::future::BoxFuture;

use crate::model::{Notice, Outcome, RunReason};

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

/// Tells a session to start no further request. Clones share one signal.
#[derive(Clone, Default)]
pub struct StopSignal(Arc<OnceLock<RunReason>>);

impl StopSignal {
    /// The first reason stands.
    pub fn stop(&self, reason: RunReason) {
        self.0.set(reason).ok();
    }

    pub fn reason(&self) -> Option<RunReason> {
        self.0.get().copied()
    }
}

/// Says whether the caller may still send. It is asked before each request that follows a wait, so
/// that nothing more starts once their access has ended.
pub trait AccessCheck: Send + Sync {
    fn check(&self) -> BoxFuture<'_, Result<(), Notice>>;
}
