//! Keeps worker processes warm, and lends each to one session at a time. It moves lines, and knows
//! nothing of what they say.

use std::{io, path::PathBuf, process::Stdio, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore},
};
use zeroize::Zeroizing;

use super::COMPUTING;

const MOST_IDLE: usize = 8;
const LONGEST_WAIT_FOR_A_WORKER: Duration = Duration::from_secs(30);

/// Each message finishes the sentence "The script …".
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error("could not start: all {workers} script workers are busy")]
    AllBusy { workers: usize },
    #[error("could not start: {0}")]
    CouldNotStart(io::Error),
    #[error("ended its worker, most likely by running out of memory or stack")]
    Died,
    #[error("computed for more than {} s, and was stopped", COMPUTING.as_secs())]
    OutOfTime,
}

/// How long a worker is held. Each kind has its own limit, so that slow targets cannot use up the
/// workers of scripts that do not wait for them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeaseKind {
    /// It ends with the scripts of one phase.
    OnePhase,
    /// It lasts while a request is sent, because a later script can see what an earlier one left.
    AcrossSend,
}

impl LeaseKind {
    fn most_at_once(self) -> usize {
        match self {
            Self::OnePhase => 64,
            Self::AcrossSend => 128,
        }
    }
}

type IdleProcesses = Arc<Mutex<Vec<Process>>>;

pub struct Workers {
    idle: IdleProcesses,
    one_phase_permits: Arc<Semaphore>,
    across_send_permits: Arc<Semaphore>,
}

impl Default for Workers {
    fn default() -> Self {
        let permits = |kind: LeaseKind| Arc::new(Semaphore::new(kind.most_at_once()));
        Self {
            idle: IdleProcesses::default(),
            one_phase_permits: permits(LeaseKind::OnePhase),
            across_send_permits: permits(LeaseKind::AcrossSend),
        }
    }
}

impl Workers {
    pub async fn lease(&self, kind: LeaseKind) -> Result<Lease, WorkerError> {
        let permit = self.wait_for_permit(kind).await?;
        let process = match self.take_idle_process() {
            Some(process) => process,
            None => Process::spawn().map_err(WorkerError::CouldNotStart)?,
        };

        Ok(Lease {
            process: Some(process),
            busy: false,
            idle: self.idle.clone(),
            _permit: permit,
        })
    }

    async fn wait_for_permit(&self, kind: LeaseKind) -> Result<OwnedSemaphorePermit, WorkerError> {
        let permits = match kind {
            LeaseKind::OnePhase => self.one_phase_permits.clone(),
            LeaseKind::AcrossSend => self.across_send_permits.clone(),
        };

        let waited = tokio::time::timeout(LONGEST_WAIT_FOR_A_WORKER, permits.acquire_owned()).await;
        let Ok(acquired) = waited else {
            return Err(WorkerError::AllBusy {
                workers: kind.most_at_once(),
            });
        };
        Ok(acquired.expect("the semaphore is never closed"))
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
    idle: IdleProcesses,
    _permit: OwnedSemaphorePermit,
}

impl Lease {
    /// Writes a line and reads the next. The worker is busy from now until [`Lease::job_done`].
    pub async fn send_line(&mut self, line: &str) -> Result<Zeroizing<String>, WorkerError> {
        self.busy = true;
        let process = self.process.as_mut().ok_or(WorkerError::Died)?;

        let written = process.write_line(line).await;
        written.map_err(|_| WorkerError::Died)?;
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
        if self.busy {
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

/// A worker process. It is killed when dropped.
struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn spawn() -> io::Result<Self> {
        let mut command = Command::new(own_program()?);
        command
            .arg("script-worker")
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true);
        // Its own process group keeps Ctrl+C from a worker, so that scripts in flight can finish.
        #[cfg(unix)]
        command.process_group(0).arg0("hushpost");

        let mut child = command.spawn()?;
        let input = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let output = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self {
            child,
            input,
            output: BufReader::new(output),
        })
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    async fn write_line(&mut self, line: &str) -> io::Result<()> {
        let terminated = Zeroizing::new([line, "\n"].concat());
        self.input.write_all(terminated.as_bytes()).await
    }

    /// Reads a line and leaves out its line break.
    async fn read_line(&mut self) -> io::Result<Zeroizing<String>> {
        let mut line = Zeroizing::new(String::new());
        self.output.read_line(&mut line).await?;

        if line.pop() != Some('\n') {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(line)
    }
}

fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        // This still names the running program after an upgrade has replaced its file.
        Ok(PathBuf::from("/proc/self/exe"))
    } else {
        std::env::current_exe()
    }
}
