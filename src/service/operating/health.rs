//! Whether this replica can do its job, which takes writing.

use std::time::Duration;

use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

use crate::{
    model::{Error, Result},
    service::App,
};

/// A write that has waited this long counts as stuck.
const STUCK_AFTER: Duration = Duration::from_secs(5);
/// Anyone may ask, so an answer is used again for this long.
const ANSWER_LIFETIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Health {
    last_probe: Mutex<Option<Probe>>,
}

struct Probe {
    ended_at: Instant,
    result: Result<()>,
}

pub async fn check(app: &App) -> Result<()> {
    if app.recorder.time_on_current_batch() > STUCK_AFTER {
        return Err(stuck("History has"));
    }

    let mut last_probe = app.health.last_probe.lock().await;
    if let Some(probe) = &*last_probe
        && probe.ended_at.elapsed() < ANSWER_LIFETIME
    {
        return probe.result.clone();
    }

    let in_time = timeout(STUCK_AFTER, app.store.probe()).await;
    let result = in_time.unwrap_or_else(|_| Err(stuck("A write has")));
    *last_probe = Some(Probe {
        ended_at: Instant::now(),
        result: result.clone(),
    });
    result
}

fn stuck(subject: &str) -> Error {
    let seconds = STUCK_AFTER.as_secs();
    Error::Unavailable(format!(
        "{subject} waited for the database for over {seconds} s."
    ))
}
