//! The executions in flight that their callers can reach, from any replica.
//!
//! ```text
//! control: cancel, or a message ─ signals ─┬─ at once, where the execution lives here
//!                                          └─ through the database ─ supervisor of its replica
//! ```
//!
//! An execution that answers with JSON is not among them, since nobody knows its id in time.

pub mod control;
pub(super) mod signals;
pub mod supervisor;

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use parking_lot::Mutex;
use tokio::sync::{Notify, mpsc};

use super::execute::{CallKey, Ready};
use crate::{
    engine::StopSignal,
    model::{Error, Result, Uuid, Via},
    service::{
        App,
        access::{Access, AccessWatch, Execute},
    },
    store::{self, live::LiveRow},
};

/// Messages for one WebSocket that were accepted and are yet to be sent.
pub(super) const MOST_WAITING_TEXTS: usize = 64;
const MOST_FOR_ONE_ACCOUNT: usize = 1_000;

/// Those of this replica.
#[derive(Default)]
pub struct LiveExecutions {
    by_id: Mutex<HashMap<Uuid, Arc<LiveExecution>>>,
    has_work_for_supervisor: Notify,
}

pub(super) struct LiveExecution {
    id: Uuid,
    project_id: Uuid,
    account_id: Uuid,
    call_key: Option<String>,
    pub access: AccessWatch,
    stop_signal: StopSignal,
    /// `None` if nobody follows it.
    texts: Option<mpsc::Sender<String>>,
    is_open_socket: AtomicBool,
}

impl LiveExecutions {
    pub fn count(&self) -> usize {
        self.by_id.lock().len()
    }

    pub(super) fn wake_supervisor(&self) {
        self.has_work_for_supervisor.notify_one();
    }

    fn get(&self, id: Uuid) -> Option<Arc<LiveExecution>> {
        self.by_id.lock().get(&id).cloned()
    }

    fn all(&self) -> Vec<Arc<LiveExecution>> {
        self.by_id.lock().values().cloned().collect()
    }

    fn add(&self, live: Arc<LiveExecution>) -> Result<()> {
        let mut by_id = self.by_id.lock();
        let of_account = by_id
            .values()
            .filter(|other| other.account_id == live.account_id);
        if of_account.count() >= MOST_FOR_ONE_ACCOUNT {
            return Err(Error::TooManyStreams(MOST_FOR_ONE_ACCOUNT));
        }

        if by_id.is_empty() {
            self.wake_supervisor();
        }
        by_id.insert(live.id, live);
        Ok(())
    }
}

impl LiveExecution {
    fn of(ready: &Ready) -> Self {
        Self::new(
            ready.id,
            &ready.access,
            ready.via,
            ready.session.stop_signal(),
        )
    }

    fn new(id: Uuid, access: &Access<Execute>, via: Via, stop_signal: StopSignal) -> Self {
        Self {
            id,
            project_id: access.owner().project,
            account_id: access.caller.account.id,
            call_key: None,
            access: AccessWatch::new(access.clone(), via),
            stop_signal,
            texts: None,
            is_open_socket: AtomicBool::new(false),
        }
    }

    fn to_row(&self, app: &App) -> LiveRow {
        LiveRow {
            id: self.id,
            replica_id: app.replica_id,
            project_id: self.project_id,
            account_id: self.account_id,
            call_key: self.call_key.clone(),
            is_open_socket: self.is_open_socket.load(Ordering::Relaxed),
        }
    }

    pub async fn mark_open_socket(&self, app: &App) -> Result<()> {
        self.is_open_socket.store(true, Ordering::Relaxed);
        if !app.store.is_shared() {
            return Ok(());
        }
        let tx = app.store.begin_between_replicas().await?;
        store::live::mark_open_socket(&tx, self.id).await?;
        tx.commit().await
    }
}

/// An execution can be reached until this is dropped. Drop it only once the execution is stored, so
/// that there is no moment at which its id is unknown.
pub(super) struct Registration {
    app: App,
    pub live: Arc<LiveExecution>,
}

impl Registration {
    pub async fn for_follower(ready: &Ready, texts: mpsc::Sender<String>) -> Result<Self> {
        let live = LiveExecution {
            texts: Some(texts),
            ..LiveExecution::of(ready)
        };
        Self::add(ready.access.app.clone(), Arc::new(live)).await
    }

    pub async fn for_agent(ready: &Ready, key: CallKey) -> Result<Self> {
        let live = LiveExecution {
            call_key: Some(key.0),
            ..LiveExecution::of(ready)
        };
        Self::add(ready.access.app.clone(), Arc::new(live)).await
    }

    /// For a response that a gateway has begun to pass on.
    pub async fn for_gateway(
        id: Uuid,
        access: &Access<Execute>,
        stop_signal: StopSignal,
    ) -> Result<Self> {
        let live = LiveExecution::new(id, access, Via::Server, stop_signal);
        Self::add(access.app.clone(), Arc::new(live)).await
    }

    async fn add(app: App, live: Arc<LiveExecution>) -> Result<Self> {
        app.live.add(live.clone())?;
        let registration = Self { app, live };

        let app = &registration.app;
        if app.store.is_shared() {
            let tx = app.store.begin_between_replicas().await?;
            store::live::insert(&tx, registration.live.to_row(app)).await?;
            tx.commit().await?;
        }
        Ok(registration)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let id = self.live.id;
        self.app.live.by_id.lock().remove(&id);
        if !self.app.store.is_shared() {
            return;
        }

        let app = self.app.clone();
        self.app.tasks.spawn(async move {
            // A row that stays misleads nobody, since history is asked as well.
            if let Err(error) = remove_row(&app, id).await {
                tracing::warn!(%id, cause = error.cause(), "an execution's live row was left");
            }
        });
    }
}

async fn remove_row(app: &App, id: Uuid) -> Result<()> {
    let tx = app.store.begin_between_replicas().await?;
    store::live::remove(&tx, id).await?;
    tx.commit().await
}
