//! Lets the servers that share a database know of each other.

use std::time::Duration;

use tokio::time::sleep;

use crate::{
    model::{Result, Uuid},
    service::{App, sending::live::supervisor},
    store,
};

const TIME_BETWEEN_BEATS: Duration = Duration::from_secs(5);

/// For a process that is about to serve calls.
pub async fn join(app: &App) -> Result<()> {
    tokio::spawn(supervisor::keep_supervising(app.clone()));
    if app.store.is_shared() {
        clear_up_after_the_killed(app).await?;
        beat(app).await?;
        app.tasks.spawn(stay_until_stopped(app.clone()));
    }
    Ok(())
}

/// This one is always among them.
pub async fn alive(app: &App) -> Result<Vec<Uuid>> {
    let mut ids = Vec::new();
    if app.store.is_shared() {
        ids = store::replicas::alive(app.store.read()).await?;
    }
    if !ids.contains(&app.replica_id) {
        ids.push(app.replica_id);
    }
    Ok(ids)
}

/// A database that is away shows in the health check and in each call, so nothing is logged here.
async fn stay_until_stopped(app: App) {
    let beating = async {
        loop {
            sleep(TIME_BETWEEN_BEATS).await;
            beat(&app).await.ok();
        }
    };
    app.stopping.run_until_cancelled(beating).await;
    tokio::time::timeout(TIME_BETWEEN_BEATS, leave(&app))
        .await
        .ok();
}

async fn beat(app: &App) -> Result<()> {
    let tx = app.store.begin_between_replicas().await?;
    store::replicas::note_seen(&tx, app.replica_id).await?;
    tx.commit().await
}

async fn leave(app: &App) -> Result<()> {
    let tx = app.store.begin_between_replicas().await?;
    store::replicas::remove(&tx, app.replica_id).await?;
    tx.commit().await
}

async fn clear_up_after_the_killed(app: &App) -> Result<()> {
    let tx = app.store.begin_between_replicas().await?;
    store::replicas::remove_silent(&tx).await?;
    store::live::remove_leftovers(&tx).await?;
    tx.commit().await
}
