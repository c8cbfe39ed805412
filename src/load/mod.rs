//! Keeps one person's work from stopping another's.
//!
//! Each call, and each request of a run, is a [`Work`]. Code that is about to hold many bytes
//! reserves them from the server's [`MemoryBudget`], and code that is about to compute for long
//! leaves the async threads. Both find the current work by themselves. Outside one, as in the run
//! of a file, nothing is reserved.
//!
//! Never reserve inside a transaction: other writers would wait for as long as this work does.

mod body;
mod budget;
pub mod queues;
mod shared_limit;
mod stopwatch;
#[cfg(test)]
mod tests;
mod work;

use std::time::Duration;

use futures_util::FutureExt;

pub use self::{
    body::BodyMeter,
    budget::{MemoryBudget, Reservation},
    shared_limit::{Capacity, Permits, SharedLimit},
    stopwatch::Stopwatch,
    work::Work,
};
use crate::model::{Error, Result};

/// Work on more bytes than this would hold up the other tasks of its thread.
const LONG_WORK: usize = 128 << 10;
/// Less than this is not counted, so that ordinary calls never queue behind large ones.
const SMALLEST_RESERVATION: usize = 2 << 20;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Reserves memory until the current work ends. It fails after [`LONGEST_WAIT`].
pub async fn reserve(bytes: usize) -> Result<()> {
    within_longest_wait(wait_for_memory(bytes)).await?.keep();
    Ok(())
}

/// Waits as long as it takes. This is for a request that was sent, and so has to be recorded.
pub async fn wait_for_memory(bytes: usize) -> Reservation {
    expect_work_on(bytes).await;
    match Work::current() {
        Some(work) if bytes >= SMALLEST_RESERVATION => work.reserve(bytes).await,
        _ => Reservation::Nothing,
    }
}

/// Reserves memory until the current work ends, if that takes no wait.
///
/// This is for what shows its size only once it is made. If it has to wait, drop it first and make
/// it again afterwards. Otherwise the queue itself would take the memory.
pub async fn reserve_at_once(bytes: usize) -> bool {
    // This yields once, which must not be taken for a wait.
    expect_work_on(bytes).await;
    let reserved = wait_for_memory(bytes).now_or_never();
    reserved.map(Reservation::keep).is_some()
}

async fn within_longest_wait<T>(waiting: impl Future<Output = T>) -> Result<T> {
    let in_time = tokio::time::timeout(LONGEST_WAIT, waiting).await;
    in_time.map_err(|_| Error::OutOfMemory)
}

/// If that is many bytes, the rest of the current work runs on a thread of its own.
pub async fn expect_work_on(bytes: usize) {
    if bytes > LONG_WORK
        && let Some(work) = Work::current()
    {
        work.leave_async_threads().await;
    }
}

/// Computes over `bytes` of text. When that is long, the thread first hands its other tasks over.
pub fn compute_on<T>(bytes: usize, computation: impl FnOnce() -> T) -> T {
    if bytes > LONG_WORK {
        compute_long(computation)
    } else {
        computation()
    }
}

/// For a computation that may be long, and whose size is not known beforehand.
pub fn compute_long<T>(computation: impl FnOnce() -> T) -> T {
    tokio::task::block_in_place(computation)
}
