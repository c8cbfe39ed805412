//! Measures time without the waits for memory, which are the server's delay and not a target's.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::{Instant, timeout};

use super::Work;

/// While the clock stands still, a timeout is not looked at more often than this.
const SHORTEST_SLEEP: Duration = Duration::from_millis(1);

pub struct Stopwatch {
    work: Option<Arc<Work>>,
    start: Instant,
    waited_before: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        let work = Work::current();
        Self {
            waited_before: waited(work.as_deref()),
            start: Instant::now(),
            work,
        }
    }

    pub fn elapsed(&self) -> Duration {
        let waited_since = waited(self.work.as_deref()).saturating_sub(self.waited_before);
        self.start.elapsed().saturating_sub(waited_since)
    }

    /// `None` if the stopwatch reaches `limit` before the future is ready.
    pub async fn within<F: Future + Unpin>(
        &self,
        limit: Duration,
        mut future: F,
    ) -> Option<F::Output> {
        loop {
            let time_left = limit.checked_sub(self.elapsed())?;
            if let Ok(output) = timeout(time_left.max(SHORTEST_SLEEP), &mut future).await {
                return Some(output);
            }
        }
    }
}

fn waited(work: Option<&Work>) -> Duration {
    work.map_or(Duration::ZERO, |work| work.waits.total())
}

/// Adds up how long a work has waited.
#[derive(Default)]
pub(super) struct WaitClock(Mutex<Waits>);

#[derive(Default)]
struct Waits {
    ended: Duration,
    current_start: Option<Instant>,
}

/// A wait, which ends when this is dropped.
pub(super) struct Wait<'a>(&'a WaitClock);

impl WaitClock {
    pub fn begin(&self) -> Wait<'_> {
        self.0.lock().current_start = Some(Instant::now());
        Wait(self)
    }

    fn total(&self) -> Duration {
        let waits = self.0.lock();
        let current = waits.current_start.map(|start| start.elapsed());
        waits.ended + current.unwrap_or_default()
    }
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        let mut waits = self.0.0.lock();
        if let Some(start) = waits.current_start.take() {
            waits.ended += start.elapsed();
        }
    }
}
