//! Stores the executions of a run in batches. Each batch, or an empty one when there is nothing to
//! store, also shows other replicas that the run is alive.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, sleep, timeout},
};

use super::{driver::Step, live::LiveRun};
use crate::{
    load::Work,
    model::{Result, Run, RunReason, Tree, json},
    service::{
        access::{Access, Execute},
        sending::recorder::Entry,
    },
    store,
};

/// The longest time between two writes.
const HEARTBEAT: Duration = Duration::from_secs(2);
/// Steps gather for this long after the first of a batch. Waking the writer for each one would take
/// a good part of a quick request's time.
const BATCH_TIME: Duration = Duration::from_millis(10);
const BATCH_BYTES: usize = 1 << 20;

const DRIVER_PANICKED: &str = "The server failed during the run, and its log says where. \
                               The last request that it sent may be missing.";

/// Steps that are stored together.
struct Batch {
    entry: Entry,
    /// They hold the memory of the steps.
    works: Vec<Arc<Work>>,
}

pub(super) struct Writer {
    pub access: Access<Execute>,
    pub tree: Arc<Tree>,
    /// The run as it stands after the last step received.
    pub run: Run,
    pub live: Arc<LiveRun>,
    pub steps: mpsc::Receiver<Step>,
    /// The driver has ended, or will soon have to wait for room in the queue.
    pub hurry: Arc<Notify>,
}

impl Writer {
    /// After a failure it goes on to the driver's last step, so that the counts are complete.
    pub async fn write_all(mut self) {
        let mut has_lost_executions = false;
        let mut is_stored = true;
        let mut last_check = Instant::now();

        while self.run.is_running() {
            let Batch { entry, works } = self.collect_batch().await;
            let has_executions = !entry.executions.is_empty();
            if has_lost_executions && !self.run.is_running() {
                self.cancel_as_not_stored();
            }

            is_stored = self.store(entry).await.is_ok();
            drop(works);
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
        self.log_end();
        self.access.app.runs.remove(self.run.id);
    }

    /// The run's `error` is left out, because it can quote a script.
    fn log_end(&self) {
        let run = &self.run;
        tracing::info!(
            run = %run.id,
            project = %run.project_id,
            actor = %self.access.caller.account.id,
            status = json::word(&run.status),
            cause = run.reason.as_ref().map(json::word),
            executions = run.counts.executions,
            "run ended"
        );
    }

    async fn collect_batch(&mut self) -> Batch {
        let mut batch = Batch {
            entry: self.empty_entry(),
            works: Vec::new(),
        };
        match timeout(HEARTBEAT, self.steps.recv()).await {
            Ok(Some(first)) => self.add_step(&mut batch, first),
            Ok(None) => self.cancel_as_driver_failed(),
            Err(_no_step_came) => return batch,
        }

        if self.run.is_running() && batch.entry.size() < BATCH_BYTES {
            timeout(BATCH_TIME, self.hurry.notified()).await.ok();
        }
        while batch.entry.size() < BATCH_BYTES
            && let Ok(step) = self.steps.try_recv()
        {
            self.add_step(&mut batch, step);
        }
        batch
    }

    fn add_step(&mut self, batch: &mut Batch, step: Step) {
        let entry = self.access.to_store(&self.tree, step.records, step.outputs);
        batch.entry.append(entry);
        batch.works.push(step.work);
        self.run = step.run;
    }

    fn cancel_as_driver_failed(&mut self) {
        let sentence = DRIVER_PANICKED.to_owned();
        self.run.cancel(RunReason::ServerStopped, Some(sentence));
    }

    fn empty_entry(&self) -> Entry {
        Entry::new(self.access.owner())
    }

    /// Stores a batch together with the run as it stands.
    async fn store(&self, mut entry: Entry) -> Result<()> {
        entry.run = Some(self.run.clone());
        self.access.app.recorder.record(entry).await
    }

    /// A run with a gap in its history has not passed, even if the driver got to its end.
    fn cancel_as_not_stored(&mut self) {
        let reason = RunReason::NotStored;
        self.run.cancel(reason, Some(reason.sentence().to_owned()));
    }

    /// The database may still be down or full, and the run must say what happened once it is back.
    async fn store_end_once_possible(&self) {
        loop {
            let result = self.store(self.empty_entry()).await;
            let is_unavailable = result.is_err_and(|error| error.is_servers_fault());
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
