//! The worker processes that run scripts.

use crate::{
    engine::workers::{Lease, Pool, WorkerCounts, WorkerError},
    load::{Capacity, SharedLimit},
};

/// How long a worker is held. Each kind has its own limit, so that slow targets cannot use up the
/// workers of scripts that do not wait for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeaseKind {
    /// It ends with the scripts of one phase.
    OnePhase,
    /// It lasts while a request is sent, because a later script can see what an earlier one left.
    AcrossSend,
}

pub struct ScriptWorkers {
    pool: Pool,
    one_phase: SharedLimit,
    across_send: SharedLimit,
}

impl Default for ScriptWorkers {
    fn default() -> Self {
        Self {
            pool: Pool::new("script-worker"),
            one_phase: SharedLimit::new(Capacity {
                in_all: 80,
                for_one_account: 64,
            }),
            across_send: SharedLimit::new(Capacity {
                in_all: 160,
                for_one_account: 128,
            }),
        }
    }
}

impl ScriptWorkers {
    pub(super) async fn lease(&self, kind: LeaseKind) -> Result<Lease, WorkerError> {
        let limit = match kind {
            LeaseKind::OnePhase => &self.one_phase,
            LeaseKind::AcrossSend => &self.across_send,
        };
        self.pool.lease(limit).await
    }

    pub fn counts(&self) -> WorkerCounts {
        WorkerCounts {
            busy: self.one_phase.in_use() + self.across_send.in_use(),
            idle: self.pool.idle(),
        }
    }
}
