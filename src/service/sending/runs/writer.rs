//! Stores the executions of a run in batches. Each batch, or an empty one when there is nothing to
//! store, also shows other replicas that the run is alive.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout_at},
};

use super::{driver::Step, live::LiveRun};
use crate::{
    model::{Error, Result, Run, RunReason, Tree},
    service::{
        access::{Access, Execute},
        sending::recorder::Entry,
    },
    store,
};

/// The longest time between two writes.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A batch is stored this long after its first step, or sooner when it is large.
const BATCH_TIME: Duration = Duration::from_millis(40);
const BATCH_BYTES: usize = 1 << 20;

const DRIVER_PANICKED: &str = "The server failed during the run, and its log says where. \
                               The last request that it sent may be missing.";

pub(super) struct Writer {
    pub access: Access<Execute>,
    pub tree: Arc<Tree>,
    /// The run as it stands after the last step received.
    pub run: Run,
    pub live: Arc<LiveRun>,
    pub steps: mpsc::Receiver<Step>,
}

impl Writer {
    /// After a failure it goes on to the driver's last step, so that the counts are complete.
    pub async fn write_all(mut self) {
        let mut has_lost_executions = false;
        let mut is_stored = true;
        let mut last_check = Instant::now();

        while self.run.is_running() {
            let batch = self.collect_batch().await;
            let has_executions = !batch.executions.is_empty();
            if has_lost_executions && !self.run.is_running() {
                self.cancel_as_not_stored();
            }

            is_stored = self.store(batch).await.is_ok();
            if !is_stored && has_executions {
                has_lost_executions = true;
                self.live.stop(RunReason::NotStored);
            }

            if last_check.elapsed() >= HEARTBEAT {
                last_check = Instant::now();
                self.stop_if_cancelled_elsewhere().await;
            }
        }

        if !is_stored {
            if has_lost_executions {
                self.cancel_as_not_stored();
            }
            self.store_end_once_possible().await;
        }
        self.access.app.runs.remove(self.run.id);
    }

    async fn collect_batch(&mut self) -> Entry {
        let mut batch = self.empty_batch();
        let mut deadline = Instant::now() + HEARTBEAT;

        while self.run.is_running() && batch.size() < BATCH_BYTES {
            let Ok(received) = timeout_at(deadline, self.steps.recv()).await else {
                break;
            };
            let Some(step) = received else {
                let sentence = DRIVER_PANICKED.to_owned();
                self.run.cancel(RunReason::ServerStopped, Some(sentence));
                break;
            };

            batch.append(self.access.to_store(&self.tree, step.records, step.outputs));
            self.run = step.run;
            deadline = deadline.min(Instant::now() + BATCH_TIME);
        }
        batch
    }

    fn empty_batch(&self) -> Entry {
        Entry::new(self.access.owner())
    }

    /// Stores a batch together with the run as it stands.
    async fn store(&self, mut batch: Entry) -> Result<()> {
        batch.run = Some(self.run.clone());
        self.access.app.recorder.record(batch).await
    }

    /// A run with a gap in its history has not passed, even if the driver got to its end.
    fn cancel_as_not_stored(&mut self) {
        let reason = RunReason::NotStored;
        self.run.cancel(reason, Some(reason.sentence().to_owned()));
    }

    /// The database may still be down or full, and the run must say what happened once it is back.
    async fn store_end_once_possible(&self) {
        loop {
            let result = self.store(self.empty_batch()).await;
            let is_unavailable = matches!(result, Err(Error::Unavailable(_)));
            if !is_unavailable || self.access.app.stopping.is_cancelled() {
                return;
            }
            sleep(HEARTBEAT).await;
        }
    }

    /// The driver does not ask SQLite, where this covers a second process on the same file.
    async fn stop_if_cancelled_elsewhere(&self) {
        let db = self.access.app.store.read();
        if let Ok(true) = store::runs::is_cancelled(db, self.run.id).await {
            self.live.stop(RunReason::Cancelled);
        }
    }
}
