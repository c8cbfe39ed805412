//! Scripts run on QuickJS in worker processes, which hold no key and can be killed.
//!
//! A worker speaks lines of JSON. It is sent a job; it makes any number of calls, each answered by a line, and then
//! says that it is done. An empty line tells it to forget everything. The API that scripts see is in sandbox/.

mod pool;
mod worker;

use std::time::Duration;

pub(super) use self::pool::{Lease, Message, Workers};
pub use self::worker::serve_scripts;

/// For the scripts of one phase together.
pub(super) const COMPUTING: Duration = Duration::from_secs(5);

/// The calls whose time does not count as computing.
fn waits(call: &str) -> bool {
    matches!(call, "send" | "sleep")
}
