//! Removes old history and what has left the bin for good, in the background. It uses many short
//! transactions, so that other writers get their turn.

mod purge;
mod retention;

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use self::retention::Cutoffs;
pub use self::retention::Retention;
use crate::{
    model::{Result, Uuid, now},
    store::{self, Store, history_size},
};

const LONGEST_PAUSE: Duration = Duration::from_secs(5 * 60);
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
/// A round starts early once history has grown by this fraction of its limit.
const EARLY_ROUND_DIVISOR: u64 = 10;

/// The audit log keeps who asked and who decided.
const APPROVALS_KEPT_FOR: chrono::Duration = chrono::Duration::days(7);

pub struct Housekeeper {
    store: Store,
    retention: Retention,
    alarm: Notify,
    bytes_since_last_round: AtomicU64,
}

impl Housekeeper {
    /// Its first round begins at once.
    pub(super) fn start(store: Store, retention: Retention) -> Arc<Self> {
        let housekeeper = Arc::new(Self {
            store,
            retention,
            alarm: Notify::new(),
            bytes_since_last_round: AtomicU64::new(0),
        });
        tokio::spawn(housekeeper.clone().keep_working());
        housekeeper
    }

    /// Has the next round begin soon.
    pub(in crate::service) fn wake(&self) {
        self.alarm.notify_one();
    }

    pub(in crate::service) fn time_in_bin(&self) -> chrono::Duration {
        chrono::Duration::days(self.retention.bin_days.into())
    }

    pub(in crate::service) fn note_deletion(&self) {
        if self.retention.bin_days == 0 {
            self.wake();
        }
    }

    pub(in crate::service) fn note_stored_history(&self, bytes: usize) {
        let Some(limit) = self.retention.bytes else {
            return;
        };
        let bytes = bytes as u64;
        let earlier = self
            .bytes_since_last_round
            .fetch_add(bytes, Ordering::Relaxed);
        if earlier + bytes > limit / EARLY_ROUND_DIVISOR {
            self.wake();
        }
    }

    async fn keep_working(self: Arc<Self>) {
        loop {
            self.bytes_since_last_round.store(0, Ordering::Relaxed);
            if let Err(error) = self.do_round().await {
                let cause = error.cause();
                tracing::error!(cause, "pruning failed, and will be tried again");
            }

            sleep(SHORTEST_PAUSE).await;
            timeout(LONGEST_PAUSE, self.alarm.notified()).await.ok();
        }
    }

    async fn do_round(&self) -> Result<()> {
        self.empty_bin().await?;

        let cutoffs = Cutoffs::find(self.store.read(), self.retention).await?;
        for (project_id, newest_expired) in cutoffs.by_project {
            let removed = self.delete_history(project_id, newest_expired).await?;
            if removed > 0 {
                tracing::info!(project = %project_id, executions = removed, "pruned history");
            }
        }
        self.delete_expired(cutoffs.by_age).await?;

        self.shrink().await?;
        self.store.settle().await
    }

    /// Deletes a project's executions up to `newest`, and returns how many those were.
    async fn delete_history(&self, project_id: Uuid, newest: Uuid) -> Result<usize> {
        let mut removed = 0;
        loop {
            let batch = history_size::oldest_batch(self.store.read(), project_id, newest).await?;
            if batch.is_empty() {
                return Ok(removed);
            }
            removed += batch.len();

            let tx = self.store.begin_history().await?;
            history_size::delete_batch(&tx, batch).await?;
            tx.commit().await?;

            // SQLite searches its list of free pages for each page that it moves, so that list is
            // kept short.
            self.shrink().await?;
        }
    }

    async fn delete_expired(&self, oldest_kept_run: Uuid) -> Result<()> {
        let tx = self.store.begin().await?;
        store::runs::prune(&tx, oldest_kept_run).await?;
        store::credentials::prune(&tx).await?;
        store::sign_on::prune_states(&tx).await?;
        store::approvals::prune(&tx, now() - APPROVALS_KEPT_FOR).await?;
        tx.commit().await?;

        // Alone in its transaction, it holds no lock while it waits for another.
        let tx = self.store.begin().await?;
        store::outputs::prune(&tx).await?;
        tx.commit().await
    }

    async fn shrink(&self) -> Result<()> {
        while self.store.shrink_a_little().await? {}
        Ok(())
    }
}
