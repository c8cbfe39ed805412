//! Stores executions. A commit is most of the cost of a write, so the entries that arrive while
//! one transaction is open all go into the next.

use tokio::sync::{mpsc, oneshot};

use crate::{
    engine::{Archived, Redacted},
    model::{AuditEntry, Error, OutputChange, Result, Run},
    store::{self, Store, outputs::Owner},
};

const ENTRIES_PER_TRANSACTION: usize = 256;

/// Executions, and all that is stored with them.
pub(in crate::service) struct Entry {
    pub executions: Vec<Redacted<Archived>>,
    pub owner: Owner,
    pub outputs: Vec<OutputChange>,
    pub audit: Vec<AuditEntry>,
    /// The run that they belong to, as it stands after them.
    pub run: Option<Run>,
}

impl Entry {
    pub fn new(owner: Owner) -> Self {
        Self {
            executions: Vec::new(),
            owner,
            outputs: Vec::new(),
            audit: Vec::new(),
            run: None,
        }
    }

    /// The bytes of its executions.
    pub fn size(&self) -> usize {
        self.executions
            .iter()
            .map(|execution| execution.record.len() + execution.bodies.0.len())
            .sum()
    }

    /// Adds a later entry of the same owner. Its change to an output replaces an earlier one.
    pub fn append(&mut self, later: Self) {
        self.executions.extend(later.executions);
        self.audit.extend(later.audit);

        for change in later.outputs {
            self.outputs.retain(|earlier| earlier.key != change.key);
            self.outputs.push(change);
        }
    }
}

/// An entry that waits for its transaction.
struct Queued {
    entry: Entry,
    stored: oneshot::Sender<Result<()>>,
}

pub(in crate::service) struct Recorder {
    queue: mpsc::Sender<Queued>,
}

impl Recorder {
    pub fn start(store: Store) -> Self {
        let (queue, receiver) = mpsc::channel(ENTRIES_PER_TRANSACTION);
        tokio::spawn(keep_writing(store, receiver));
        Self { queue }
    }

    /// Returns once the entry is committed.
    pub async fn record(&self, entry: Entry) -> Result<()> {
        let stopping = || Error::Unavailable("The server is stopping.".into());

        let (stored, result) = oneshot::channel();
        let queued = Queued { entry, stored };
        self.queue.send(queued).await.map_err(|_| stopping())?;
        result.await.map_err(|_| stopping())?
    }
}

async fn keep_writing(store: Store, mut queue: mpsc::Receiver<Queued>) {
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, ENTRIES_PER_TRANSACTION).await > 0 {
        let entries: Vec<&Entry> = batch.iter().map(|queued| &queued.entry).collect();
        let shared_result = write(&store, &entries).await;

        for Queued { entry, stored } in batch.drain(..) {
            let result = match &shared_result {
                // Something was deleted while a request was in flight. That must not cost the
                // other entries their history.
                Err(Error::Conflict(_)) => write_alone(&store, entry).await,
                other => other.clone(),
            };
            // A caller who has gone needs no answer.
            stored.send(result).ok();
        }
    }
}

async fn write_alone(store: &Store, mut entry: Entry) -> Result<()> {
    match write(store, &[&entry]).await {
        // If an environment was deleted, only the outputs have lost their place.
        Err(Error::Conflict(_)) if !entry.outputs.is_empty() => {
            entry.outputs.clear();
            write(store, &[&entry]).await
        }
        other => other,
    }
}

async fn write(store: &Store, entries: &[&Entry]) -> Result<()> {
    let tx = store.begin().await?;

    let executions: Vec<_> = entries.iter().flat_map(|entry| &entry.executions).collect();
    store::executions::insert(&tx, &executions).await?;

    for entry in entries {
        store::outputs::apply(&tx, entry.owner, &entry.outputs).await?;
        store::audit::insert(&tx, entry.audit.clone()).await?;
        if let Some(run) = &entry.run {
            store::runs::update(&tx, run).await?;
        }
    }
    tx.commit().await
}
