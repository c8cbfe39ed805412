//! The runs that live in this replica. Calls reach them here at once, and not through the database.

use std::{collections::HashMap, future, sync::Arc};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::{
    engine::StopSignal,
    model::{RunReason, Uuid},
    store::runs::Alive,
};

#[derive(Default)]
pub struct LiveRuns {
    by_id: Mutex<HashMap<Uuid, Arc<LiveRun>>>,
}

pub(super) struct LiveRun {
    stop_signal: StopSignal,
    /// Cancelled once the run's last state is stored.
    ended: CancellationToken,
}

impl LiveRun {
    /// Tells the driver to start no further request. The first reason stands.
    pub fn stop(&self, reason: RunReason) {
        self.stop_signal.stop(reason);
    }

    pub fn reason_to_stop(&self) -> Option<RunReason> {
        self.stop_signal.reason()
    }
}

impl LiveRuns {
    pub(super) fn add(&self, id: Uuid, stop_signal: StopSignal) -> Arc<LiveRun> {
        let run = Arc::new(LiveRun {
            stop_signal,
            ended: CancellationToken::new(),
        });
        self.by_id.lock().insert(id, run.clone());
        run
    }

    pub(super) fn get(&self, id: Uuid) -> Option<Arc<LiveRun>> {
        self.by_id.lock().get(&id).cloned()
    }

    /// Cuts off the request in flight of a run that lives here.
    pub(in crate::service) fn cancel_now(&self, id: Uuid) {
        if let Some(run) = self.get(id) {
            run.stop_signal.cancel(RunReason::Cancelled);
        }
    }

    pub(super) fn remove(&self, id: Uuid) {
        if let Some(run) = self.by_id.lock().remove(&id) {
            run.ended.cancel();
        }
    }

    pub(in crate::service) fn ids(&self) -> Alive {
        self.by_id.lock().keys().copied().collect()
    }

    pub fn count(&self) -> usize {
        self.by_id.lock().len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_id.lock().is_empty()
    }

    /// Never returns for a run that does not live here.
    pub(super) async fn wait_for_end(&self, id: Uuid) {
        match self.get(id) {
            Some(run) => run.ended.cancelled().await,
            None => future::pending().await,
        }
    }

    /// Waits for the runs that live here now.
    pub(super) async fn wait_for_all(&self) {
        let runs: Vec<_> = self.by_id.lock().values().cloned().collect();
        for run in runs {
            run.ended.cancelled().await;
        }
    }
}
