//! Stores the executions of a run in batches. Each batch, or an empty one when there is nothing to
//! store, also shows other replicas that the run is alive.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout_at},
};
use tokio_util::sync::CancellationToken;

use super::driver::Step;
use crate::{
    model::{Error, Result, Run, RunStatus, Tree},
    service::{
        access::{Access, Execute, Granted},
        sending::recorder::Entry,
    },
};

/// The longest time between two writes.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// A batch is stored this long after its first step, or sooner when it is large.
const BATCH_TIME: Duration = Duration::from_millis(40);
const BATCH_BYTES: usize = 1 << 20;

const NOT_STORED: &str =
    "Some executions happened but could not be stored, so the run was stopped.";

pub(super) struct Writer {
    pub access: Access<Execute>,
    pub tree: Arc<Tree>,
    /// The run as it stands after the last step received.
    pub run: Run,
    pub steps: mpsc::Receiver<Step>,
    pub cancel: CancellationToken,
}

impl Writer {
    pub async fn write_all(mut self) {
        let mut last_check = Instant::now();
        while self.run.is_running() {
            let batch = self.collect_batch().await;
            if self.store(batch).await.is_err() {
                self.give_up().await;
            }

            if last_check.elapsed() >= HEARTBEAT {
                last_check = Instant::now();
                self.cancel_unless_allowed().await;
            }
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
                // The driver has gone without a last step, so it panicked.
                self.run.status = RunStatus::Cancelled;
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

    async fn give_up(&mut self) {
        self.run.status = RunStatus::Cancelled;
        self.run.error = Some(NOT_STORED.to_owned());
        self.cancel.cancel();
        self.steps.close();
        self.store_end_once_possible().await;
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

    /// The run ends if another replica cancelled it, or if its caller may no longer run it.
    async fn cancel_unless_allowed(&self) {
        let access = &self.access;
        let current = Granted::<Run, Execute>::load(&access.app, &access.caller, self.run.id).await;
        if !current.is_ok_and(|granted| granted.thing.is_running()) {
            self.cancel.cancel();
        }
    }
}
