//! Stores executions. A commit is most of the cost of a write, so the entries that arrive while
//! one transaction is open all go into the next.

mod entry;

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

pub(in crate::service) use self::entry::Entry;
use crate::{
    model::{Error, Result},
    service::operating::{housekeeping::Housekeeper, metrics::Metrics},
    store::Store,
};
use tokio::time::timeout_at;

/// A batch takes no further entry once it has this many, or this many bytes.
const BATCH_ENTRIES: usize = 256;
const BATCH_BYTES: usize = 4 << 20;
/// With this many entries, a commit is a small part of each one's cost.
const ENOUGH_ENTRIES: usize = 16;

/// A busy database is tried again until an entry has waited this long.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const PAUSE_BEFORE_RETRY: Duration = Duration::from_millis(100);

/// How long an entry that nobody waits for lets others join its transaction.
const TIME_TO_GATHER: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
pub(in crate::service) enum Haste {
    /// A caller's reply waits for it.
    Awaited,
    Unawaited,
}

pub(in crate::service) struct Receipt(oneshot::Receiver<Result<()>>);

impl Receipt {
    /// Returns once the entry is committed. A failure has been logged.
    pub async fn stored(self) -> Result<()> {
        self.0.await.map_err(|_| Error::Internal)?
    }
}

/// An entry that waits for its transaction.
struct Queued {
    entry: Entry,
    haste: Haste,
    since: Instant,
    stored: oneshot::Sender<Result<()>>,
}

pub(in crate::service) struct Recorder {
    queue: mpsc::Sender<Queued>,
    progress: Arc<Progress>,
}

#[derive(Default)]
struct Progress {
    queued_executions: AtomicUsize,
    batch_start: Mutex<Option<Instant>>,
}

impl Recorder {
    pub fn start(store: Store, metrics: Arc<Metrics>, housekeeper: Arc<Housekeeper>) -> Self {
        let (queue, receiver) = mpsc::channel(BATCH_ENTRIES);
        let progress = Arc::<Progress>::default();
        let writer = BatchWriter {
            store,
            metrics,
            housekeeper,
            progress: progress.clone(),
        };
        tokio::spawn(writer.keep_writing(receiver));
        Self { queue, progress }
    }

    /// Returns once the entry is committed. A failure has been logged.
    pub async fn record(&self, entry: Entry) -> Result<()> {
        self.enqueue(entry, Haste::Awaited).await.stored().await
    }

    /// Returns once the entry has its place in the queue, which is bounded.
    pub async fn enqueue(&self, entry: Entry, haste: Haste) -> Receipt {
        let count = entry.executions.len();
        let queued_executions = &self.progress.queued_executions;
        queued_executions.fetch_add(count, Ordering::Relaxed);

        let (stored, result) = oneshot::channel();
        let queued = Queued {
            entry,
            haste,
            since: Instant::now(),
            stored,
        };
        // If the writer has gone, the receipt says so.
        self.queue.send(queued).await.ok();
        Receipt(result)
    }

    pub fn queued_executions(&self) -> usize {
        self.progress.queued_executions.load(Ordering::Relaxed)
    }

    /// Zero while there is nothing to write.
    pub fn time_on_current_batch(&self) -> Duration {
        let start = *self.progress.batch_start.lock();
        start.map_or(Duration::ZERO, |start| start.elapsed())
    }
}

struct BatchWriter {
    store: Store,
    metrics: Arc<Metrics>,
    housekeeper: Arc<Housekeeper>,
    progress: Arc<Progress>,
}

impl BatchWriter {
    async fn keep_writing(self, mut queue: mpsc::Receiver<Queued>) {
        while let Some(first) = queue.recv().await {
            *self.progress.batch_start.lock() = Some(Instant::now());
            let deadline = first.since + LONGEST_WAIT;
            let_ready_executions_queue(&queue).await;
            let batch = fill_batch(first, &mut queue).await;
            self.write_batch(batch, deadline).await;
            *self.progress.batch_start.lock() = None;
        }
    }

    async fn write_batch(&self, batch: Vec<Queued>, deadline: Instant) {
        let entries: Vec<&Entry> = batch.iter().map(|queued| &queued.entry).collect();
        let shared_result = self.write_with_retries(&entries, deadline).await;

        for mut queued in batch {
            let result = match &shared_result {
                // Something was deleted while a request was in flight. That must not cost the
                // other entries their history.
                Err(Error::Conflict(_)) => self.write_alone(&mut queued.entry, deadline).await,
                other => other.clone(),
            };
            self.account_for(queued.entry, &result);

            // A caller who has gone needs no answer.
            queued.stored.send(result).ok();
        }
    }

    async fn write_alone(&self, entry: &mut Entry, deadline: Instant) -> Result<()> {
        match self.write_with_retries(&[entry], deadline).await {
            // If an environment was deleted, only the outputs have lost their place.
            Err(Error::Conflict(_)) if !entry.outputs.is_empty() => {
                entry.outputs.clear();
                self.write_with_retries(&[entry], deadline).await
            }
            other => other,
        }
    }

    async fn write_with_retries(&self, entries: &[&Entry], deadline: Instant) -> Result<()> {
        loop {
            match entry::write(&self.store, entries).await {
                Err(error) if error.is_database_busy() && Instant::now() < deadline => {
                    tracing::warn!(cause = error.cause(), "history waits for the database");
                    tokio::time::sleep(PAUSE_BEFORE_RETRY).await;
                }
                result => return result,
            }
        }
    }

    fn account_for(&self, entry: Entry, result: &Result<()>) {
        let count = entry.executions.len();
        let queued_executions = &self.progress.queued_executions;
        queued_executions.fetch_sub(count, Ordering::Relaxed);

        let Err(error) = result else {
            self.housekeeper.note_stored_history(entry.size());
            return;
        };
        self.metrics.count_lost_executions(count);
        tracing::error!(
            executions = count,
            last = entry.executions.last().map(|last| last.summary.header.id.to_string()),
            run = entry.run.map(|run| run.id.to_string()),
            project = %entry.owner.project,
            actor = %entry.owner.account,
            cause = error.cause(),
            "history was not stored"
        );
    }
}

/// On a busy server this makes for fewer, larger transactions. On an idle one it takes no time.
async fn let_ready_executions_queue(queue: &mpsc::Receiver<Queued>) {
    while queue.len() < ENOUGH_ENTRIES {
        let length_before = queue.len();
        tokio::task::yield_now().await;
        if queue.len() == length_before {
            return;
        }
    }
}

/// Adds the entries that wait already. As long as no caller waits, it also waits a little for more.
async fn fill_batch(first: Queued, queue: &mut mpsc::Receiver<Queued>) -> Vec<Queued> {
    let gathering_ends = first.since + TIME_TO_GATHER;
    let mut is_awaited = first.haste == Haste::Awaited;
    let mut bytes = first.entry.size();
    let mut batch = vec![first];
    while batch.len() < BATCH_ENTRIES && bytes < BATCH_BYTES {
        let next = if is_awaited {
            queue.try_recv().ok()
        } else {
            timeout_at(gathering_ends.into(), queue.recv())
                .await
                .ok()
                .flatten()
        };
        let Some(next) = next else {
            break;
        };
        is_awaited |= next.haste == Haste::Awaited;
        bytes += next.entry.size();
        batch.push(next);
    }
    batch
}
