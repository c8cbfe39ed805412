//! Removes old history, and whatever else has expired.

use std::time::Duration;

use crate::{
    model::{Result, Uuid, now},
    store::{self, Store},
};

const INTERVAL: Duration = Duration::from_secs(5 * 60);
const MILLISECONDS_PER_DAY: i64 = 24 * 60 * 60 * 1000;

/// How much history is kept.
#[derive(Clone, Copy)]
pub struct Retention {
    pub days: u32,
    /// Per project.
    pub executions: u32,
}

/// Prunes now, and then every few minutes.
pub async fn keep_pruning(store: Store, retention: Retention) {
    loop {
        // The store logs a failure, and the next round tries again.
        prune(&store, retention).await.ok();
        tokio::time::sleep(INTERVAL).await;
    }
}

async fn prune(store: &Store, retention: Retention) -> Result<()> {
    let db = store.read();
    let oldest_by_age = first_id_of_last_days(retention.days);

    for project_id in store::executions::projects(db).await? {
        let oldest_by_count =
            store::executions::oldest_of_newest(db, project_id, retention.executions).await?;
        let oldest_kept = match oldest_by_count {
            Some(id) => id.max(oldest_by_age),
            None => oldest_by_age,
        };
        prune_project(store, project_id, oldest_kept).await?;
    }

    let tx = store.begin().await?;
    store::outputs::prune(&tx).await?;
    store::runs::prune(&tx, oldest_by_age).await?;
    store::credentials::prune(&tx).await?;
    tx.commit().await
}

/// Uses many short transactions, so that other writers get their turn.
async fn prune_project(store: &Store, project_id: Uuid, oldest_kept: Uuid) -> Result<()> {
    loop {
        let tx = store.begin().await?;
        let removed = store::executions::prune(&tx, project_id, oldest_kept).await?;
        tx.commit().await?;

        if removed == 0 {
            return Ok(());
        }
    }
}

/// Ids begin with their time, so every id below this one is older than `days`.
fn first_id_of_last_days(days: u32) -> Uuid {
    let start = now().timestamp_millis() - i64::from(days) * MILLISECONDS_PER_DAY;
    let start = u64::try_from(start).unwrap_or(0);
    uuid::Builder::from_unix_timestamp_millis(start, &[0; 10]).into_uuid()
}
