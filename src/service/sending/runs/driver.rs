//! Executes the requests of a run. It waits for the writer only when it is far ahead of it.

use std::{pin::pin, sync::Arc};

use tokio::sync::{
    Notify,
    mpsc::{self, error::SendError},
};

use super::live::LiveRun;
use crate::{
    engine::{Record, Runner},
    load::Work,
    model::{OutputChange, Result, Run, RunReason},
    service::{App, access::AccessWatch},
    store,
};

/// A step that holds more than this waits for an empty queue, which bounds the queue's memory.
const LARGE_STEP_BYTES: usize = 128 << 10;

const NOT_CHECKED: &str = "The database did not answer, so the run was stopped.";

/// What one request of a run left behind.
pub(super) struct Step {
    pub records: Vec<Record>,
    pub outputs: Vec<OutputChange>,
    /// The run as it stands after it.
    pub run: Run,
    /// It holds the step's memory, and so has to live until the step is stored.
    pub work: Arc<Work>,
}

pub(super) struct Driver {
    pub app: App,
    /// That of the call which started the run.
    pub work: Arc<Work>,
    pub runner: Runner,
    pub access: AccessWatch,
    pub live: Arc<LiveRun>,
    pub steps: mpsc::Sender<Step>,
    /// Tells the writer to wait for no more steps.
    pub hurry: Arc<Notify>,
}

impl Driver {
    /// A run is stopped only between steps, so that each request that was sent is recorded.
    pub async fn execute_all(mut self) {
        while self.runner.run().is_running() {
            self.end_unless_allowed().await;

            // A run that has just ended gives no records, and its step only tells the writer.
            let work = self.work.new_step();
            let records = {
                let stepping = pin!(self.runner.step(&self.app.engine));
                work.clone().run(stepping).await
            };
            let step = Step {
                records: records.unwrap_or_default(),
                outputs: self.runner.take_output_changes(),
                run: self.runner.run().clone(),
                work,
            };
            if hand_over(&self.steps, &self.hurry, step).await.is_err() {
                return;
            }
        }
        self.hurry.notify_one();
    }

    async fn end_unless_allowed(&mut self) {
        match self.reason_to_stop().await {
            Ok(None) => {}
            Ok(Some(reason)) => {
                let sentence = reason.sentence().to_owned();
                self.runner.end_early(reason, Some(sentence));
            }
            // Nothing is sent for a caller whose access cannot be confirmed.
            Err(error) => {
                let run = self.runner.run().id;
                tracing::error!(%run, cause = error.cause(), "a run's access could not be checked");
                let sentence = NOT_CHECKED.to_owned();
                self.runner.end_early(RunReason::NotStored, Some(sentence));
            }
        }
    }

    async fn reason_to_stop(&mut self) -> Result<Option<RunReason>> {
        if let Some(reason) = self.live.reason_to_stop() {
            return Ok(Some(reason));
        }
        if self.app.stopping.is_cancelled() {
            return Ok(Some(RunReason::ServerStopped));
        }

        // Only a database that replicas share can hold a cancel that this one has not heard of.
        let store = &self.app.store;
        let id = self.runner.run().id;
        if store.is_shared() && store::runs::is_cancelled(store.read(), id).await? {
            return Ok(Some(RunReason::Cancelled));
        }

        if !self.access.still_holds().await? {
            return Ok(Some(RunReason::AccessEnded));
        }
        Ok(None)
    }
}

/// Fails if the writer has gone.
async fn hand_over(
    queue: &mpsc::Sender<Step>,
    hurry: &Notify,
    step: Step,
) -> Result<(), SendError<()>> {
    let size: usize = step.records.iter().map(|record| record.size()).sum();
    let is_large = size > LARGE_STEP_BYTES;
    let is_half_full = queue.capacity() <= queue.max_capacity() / 2;
    if is_large || is_half_full {
        hurry.notify_one();
    }
    if is_large {
        // All places can be reserved only when the queue is empty. They are given back at once.
        drop(queue.reserve_many(queue.max_capacity()).await?);
    }

    let place = queue.reserve().await?;
    place.send(step);
    Ok(())
}
