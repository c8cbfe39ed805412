//! Keeps worker processes warm, and lends each to one session at a time. It moves lines, and knows
//! nothing of what they say.
//!
//! A thread cannot be stopped from outside, and a process can. So whatever users can make compute
//! without end runs in one of these.

mod process;

use std::{io, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::runtime::Handle;
use zeroize::Zeroizing;

use self::process::Process;
use crate::load::{Permits, SharedLimit, Work};

/// How long a job may compute: the scripts of one phase, or the captures or the assertions of one
/// response.
pub const COMPUTING: Duration = Duration::from_secs(5);

const MOST_IDLE: usize = 8;
const LARGE_LINE: usize = 1 << 20;
const LONGEST_WAIT_FOR_A_WORKER: Duration = Duration::from_secs(30);

/// Each message finishes a sentence such as "The script …".
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error("could not start: all {workers} workers are busy")]
    AllBusy { workers: u32 },
    #[error("could not start: {0}")]
    CouldNotStart(io::Error),
    #[error("ended its worker, most likely by running out of memory or stack")]
    Died,
    #[error("computed for more than {} s, and was stopped", COMPUTING.as_secs())]
    OutOfTime,
}

pub struct WorkerCounts {
    pub busy: usize,
    pub idle: usize,
}

async fn wait_for_permit(limit: &SharedLimit) -> Result<Permits, WorkerError> {
    let account = Work::current().and_then(|work| work.account());
    let acquiring = limit.acquire(account, 1);
    let waited = tokio::time::timeout(LONGEST_WAIT_FOR_A_WORKER, acquiring).await;

    let workers = limit.capacity.for_one_account;
    waited.map_err(|_| WorkerError::AllBusy { workers })
}

type IdleProcesses = Arc<Mutex<Vec<Process>>>;

pub struct Pool {
    subcommand: &'static str,
    idle: IdleProcesses,
}

impl Pool {
    pub fn new(subcommand: &'static str) -> Self {
        Self {
            subcommand,
            idle: IdleProcesses::default(),
        }
    }

    pub fn idle(&self) -> usize {
        self.idle.lock().len()
    }

    /// `limit` counts the workers that are lent for one purpose.
    pub async fn lease(&self, limit: &SharedLimit) -> Result<Lease, WorkerError> {
        let permit = wait_for_permit(limit).await?;
        let process = match self.take_idle_process() {
            Some(process) => process,
            None => Process::spawn(self.subcommand).map_err(WorkerError::CouldNotStart)?,
        };

        Ok(Lease {
            process: Some(process),
            busy: false,
            is_worn: false,
            idle: self.idle.clone(),
            _permit: permit,
        })
    }

    fn take_idle_process(&self) -> Option<Process> {
        loop {
            let mut process = self.idle.lock().pop()?;
            if process.is_running() {
                return Some(process);
            }
        }
    }
}

/// The use of one worker. Dropping it gives the worker back, or kills it in the middle of a job.
pub struct Lease {
    /// `None` only while the lease is being dropped.
    process: Option<Process>,
    busy: bool,
    /// It has had a large line. A process keeps the memory that it once needed.
    is_worn: bool,
    idle: IdleProcesses,
    _permit: Permits,
}

impl Lease {
    /// The worker is busy from now until [`Lease::job_done`].
    pub async fn write_line(&mut self, line: &str) -> Result<(), WorkerError> {
        self.busy = true;
        self.is_worn |= line.len() > LARGE_LINE;
        let process = self.process.as_mut().ok_or(WorkerError::Died)?;

        let written = process.write_line(line).await;
        written.map_err(|_| WorkerError::Died)
    }

    /// Writes a line and reads the next.
    pub async fn send_line(&mut self, line: &str) -> Result<Zeroizing<String>, WorkerError> {
        self.write_line(line).await?;
        self.read_line().await
    }

    pub async fn read_line(&mut self) -> Result<Zeroizing<String>, WorkerError> {
        let process = self.process.as_mut().ok_or(WorkerError::Died)?;
        process.read_line().await.map_err(|_| WorkerError::Died)
    }

    /// Notes that the worker has finished its job, so it can be lent again.
    pub fn job_done(&mut self) {
        self.busy = false;
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let Some(process) = self.process.take() else {
            return;
        };
        if self.busy || self.is_worn {
            return;
        }
        if let Ok(runtime) = Handle::try_current() {
            runtime.spawn(reset_and_keep(process, self.idle.clone()));
        }
    }
}

async fn reset_and_keep(mut process: Process, idle: IdleProcesses) {
    // An empty line tells the worker to forget everything.
    if process.write_line("").await.is_err() {
        return;
    }

    let mut idle = idle.lock();
    if idle.len() < MOST_IDLE {
        idle.push(process);
    }
}
