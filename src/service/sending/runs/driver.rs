//! Executes the requests of a run. It waits for the writer only when it is far ahead of it.

use tokio::sync::mpsc::{self, error::SendError};
use tokio_util::sync::CancellationToken;

use crate::{
    engine::{OutputChanges, Record, Runner},
    model::{Run, RunReason},
    service::access::{Access, Execute},
};

/// A step that holds more than this waits for an empty queue, which bounds the queue's memory.
const LARGE_STEP_BYTES: usize = 128 << 10;

/// What one request of a run left behind.
pub(super) struct Step {
    pub records: Vec<Record>,
    pub outputs: OutputChanges,
    /// The run as it stands after it.
    pub run: Run,
}

pub(super) struct Driver {
    pub access: Access<Execute>,
    pub runner: Runner,
    pub steps: mpsc::Sender<Step>,
    pub cancel: CancellationToken,
}

impl Driver {
    pub async fn execute_all(mut self) {
        while self.runner.run().is_running() {
            if self.cancel.is_cancelled() {
                self.runner.end_early(RunReason::Cancelled, None);
            }

            // A run that has just ended gives no records, and its step only tells the writer.
            let records = self.runner.step(&self.access.app.engine).await;
            let step = Step {
                records: records.unwrap_or_default(),
                outputs: self.runner.take_output_changes(),
                run: self.runner.run().clone(),
            };
            if hand_over(&self.steps, step).await.is_err() {
                return;
            }
        }
    }
}

/// Fails if the writer has gone.
async fn hand_over(queue: &mpsc::Sender<Step>, step: Step) -> Result<(), SendError<()>> {
    let size: usize = step.records.iter().map(Record::size).sum();
    if size > LARGE_STEP_BYTES {
        // All places can be reserved only when the queue is empty. They are given back at once.
        drop(queue.reserve_many(queue.max_capacity()).await?);
    }

    let place = queue.reserve().await?;
    place.send(step);
    Ok(())
}
