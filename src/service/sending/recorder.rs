//! Stores executions. Those that wait together share one transaction, which is most of the cost of a write.

use tokio::sync::{mpsc, oneshot};

use crate::{
    engine::{Archived, OutputChanges, Redacted},
    model::{AuditEntry, Error, Result, Run},
    store::{self, Store, outputs::Owner},
};

const MOST_PER_TRANSACTION: usize = 256;

/// Executions, and the outputs that they left.
pub(in crate::service) struct Entry {
    pub executions: Vec<Redacted<Archived>>,
    pub owner: Owner,
    pub outputs: OutputChanges,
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

    pub fn size(&self) -> usize {
        self.executions
            .iter()
            .map(|it| it.record.len() + it.bodies.0.len())
            .sum()
    }

    /// Takes in a later entry of the same owner.
    pub fn absorb(&mut self, mut later: Self) {
        self.executions.append(&mut later.executions);
        self.audit.append(&mut later.audit);
        self.outputs
            .retain(|(key, _)| later.outputs.iter().all(|(newer, _)| newer != key));
        self.outputs.append(&mut later.outputs);
    }
}

type Waiting = (Entry, oneshot::Sender<Result<()>>);

pub(in crate::service) struct Recorder(mpsc::Sender<Waiting>);

impl Recorder {
    pub fn start(store: Store) -> Self {
        let (sender, receiver) = mpsc::channel(MOST_PER_TRANSACTION);
        tokio::spawn(write_all(store, receiver));
        Self(sender)
    }

    /// Returns once the entry is committed.
    pub async fn record(&self, entry: Entry) -> Result<()> {
        let stopped = || Error::Unavailable("The server is stopping.".into());
        let (done, result) = oneshot::channel();
        self.0.send((entry, done)).await.map_err(|_| stopped())?;
        result.await.map_err(|_| stopped())?
    }
}

async fn write_all(store: Store, mut receiver: mpsc::Receiver<Waiting>) {
    let mut batch = Vec::new();
    while receiver.recv_many(&mut batch, MOST_PER_TRANSACTION).await > 0 {
        let together = write(
            &store,
            &batch.iter().map(|(entry, _)| entry).collect::<Vec<_>>(),
        )
        .await;
        for (entry, done) in batch.drain(..) {
            let result = match &together {
                Err(Error::Conflict(_)) => write_alone(&store, entry).await,
                other => other.clone(),
            };
            // A caller who has gone needs no answer.
            let _ = done.send(result);
        }
    }
}

/// Something was deleted while a request was in flight. That must not cost the others their history, nor this one
/// if what went was an environment, which takes only the outputs with it.
async fn write_alone(store: &Store, mut entry: Entry) -> Result<()> {
    match write(store, &[&entry]).await {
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
