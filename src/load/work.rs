//! One call, or one request of a run: the memory that it holds, and where it computes.

use std::{
    future::poll_fn,
    pin::Pin,
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, Ordering},
    },
};

use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;

use super::{MemoryBudget, Reservation, compute_long, stopwatch::WaitClock};
use crate::model::Uuid;

tokio::task_local! {
    static CURRENT: Arc<Work>;
}

/// What it has reserved is given back when the last reference to it is dropped.
pub struct Work {
    budget: Arc<MemoryBudget>,
    /// For a request of a run: the call that started the run, which holds its data and files.
    parent: Option<Arc<Work>>,
    account: OnceLock<Uuid>,
    kept: Mutex<Vec<Reservation>>,
    /// While it lives, this work reserves without waiting.
    overdraft: Mutex<Weak<OwnedSemaphorePermit>>,
    is_long: AtomicBool,
    pub(super) waits: WaitClock,
}

impl Work {
    pub fn new(budget: &Arc<MemoryBudget>) -> Arc<Self> {
        Self::with_parent(budget, None)
    }

    /// Work that ends sooner than this one, and gives its own memory back then.
    pub fn new_step(self: &Arc<Self>) -> Arc<Self> {
        Self::with_parent(&self.budget, Some(self.clone()))
    }

    fn with_parent(budget: &Arc<MemoryBudget>, parent: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self {
            budget: budget.clone(),
            parent,
            account: OnceLock::new(),
            kept: Mutex::default(),
            overdraft: Mutex::default(),
            is_long: AtomicBool::new(false),
            waits: WaitClock::default(),
        })
    }

    pub fn current() -> Option<Arc<Self>> {
        CURRENT.try_with(Arc::clone).ok()
    }

    /// Notes whom the work is for, once the caller is known.
    pub fn set_account(&self, account: Uuid) {
        self.account.get_or_init(|| account);
    }

    pub fn account(&self) -> Option<Uuid> {
        match &self.parent {
            Some(parent) => parent.account(),
            None => self.account.get().copied(),
        }
    }

    /// Runs a future as part of this work. A task that it spawns is no part of it.
    pub async fn run<F: Future + Unpin>(self: Arc<Self>, mut future: F) -> F::Output {
        poll_fn(|context| {
            let mut poll = || Pin::new(&mut future).poll(context);
            CURRENT.sync_scope(self.clone(), || {
                if self.is_long.load(Ordering::Relaxed) {
                    compute_long(poll)
                } else {
                    poll()
                }
            })
        })
        .await
    }

    pub(super) async fn leave_async_threads(&self) {
        let was_long = self.is_long.swap(true, Ordering::Relaxed);
        if !was_long {
            // The next poll is the first one on a thread of its own.
            tokio::task::yield_now().await;
        }
    }

    pub fn holds_memory(&self) -> bool {
        let parent_holds_some = self.parent.as_deref().is_some_and(Self::holds_memory);
        parent_holds_some || !self.kept.lock().is_empty()
    }

    pub(super) async fn reserve(&self, bytes: usize) -> Reservation {
        if let Some(overdraft) = self.overdraft.lock().upgrade() {
            return Reservation::Overdraft(overdraft);
        }

        let _waiting = self.waits.begin();
        if !self.holds_memory() {
            return self.budget.reserve_first(self.account(), bytes).await;
        }

        let reservation = self.budget.reserve_more(self.account(), bytes).await;
        if let Reservation::Overdraft(overdraft) = &reservation {
            *self.overdraft.lock() = Arc::downgrade(overdraft);
        }
        reservation
    }

    pub(super) fn keep(&self, reservation: Reservation) {
        self.kept.lock().push(reservation);
    }

    /// For when the reply is ready. What is left, such as a slow download or a run, can take long,
    /// and others need the overdraft to finish.
    pub fn end_overdraft(&self) {
        let mut kept = self.kept.lock();
        kept.retain(|reservation| !matches!(reservation, Reservation::Overdraft(_)));
    }
}
