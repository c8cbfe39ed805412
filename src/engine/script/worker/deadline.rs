//! The time at which the job in hand must stop computing.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

const WATCHDOG_INTERVAL: Duration = Duration::from_secs(1);
/// Longer than the server waits, so that the server is normally the one to end a worker.
const WATCHDOG_MARGIN: Duration = Duration::from_secs(3);

/// Clones share one deadline. There is none between jobs, or while a job waits for the server.
#[derive(Clone, Default)]
pub struct Deadline(Arc<Mutex<Option<Instant>>>);

impl Deadline {
    pub fn start(&self, budget: Duration) {
        *self.0.lock() = Some(Instant::now() + budget);
    }

    /// Lifts the deadline, and returns the time that was left.
    pub fn stop(&self) -> Option<Duration> {
        let deadline = self.0.lock().take()?;
        Some(deadline.saturating_duration_since(Instant::now()))
    }

    /// Does something whose time is not charged to the job.
    pub fn paused<T>(&self, wait: impl FnOnce() -> T) -> T {
        let time_left = self.stop();
        let result = wait();
        if let Some(time_left) = time_left {
            self.start(time_left);
        }
        result
    }

    pub fn has_passed(&self) -> bool {
        self.has_passed_by(Duration::ZERO)
    }

    fn has_passed_by(&self, margin: Duration) -> bool {
        match *self.0.lock() {
            Some(deadline) => Instant::now() > deadline + margin,
            None => false,
        }
    }

    /// Ends the process once the deadline is well past. QuickJS cannot interrupt a loop in native
    /// code, and the server, which kills such a worker, may itself have died.
    pub fn start_watchdog(&self) {
        let deadline = self.clone();
        thread::spawn(move || {
            while !deadline.has_passed_by(WATCHDOG_MARGIN) {
                thread::sleep(WATCHDOG_INTERVAL);
            }
            std::process::exit(1);
        });
    }
}
