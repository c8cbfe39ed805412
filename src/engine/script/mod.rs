//! Scripts run on QuickJS in worker processes, which hold no key and can be killed.
//!
//! A worker speaks lines of JSON. It is sent a job. It then makes any number of calls, each
//! answered by a line, and at last says that it is done. An empty line tells it to forget
//! everything. The API that scripts see is in sandbox/.

mod pool;
mod worker;

use std::time::Duration;

pub use self::{
    pool::{Lease, LeaseKind, WorkerError, Workers},
    worker::serve_scripts,
};

/// How long the scripts of one phase may compute, all together.
pub const COMPUTING: Duration = Duration::from_secs(5);

/// Whether a call to the server is one whose time does not count as computing.
pub fn waits(call_name: &str) -> bool {
    matches!(call_name, "send" | "sleep")
}
