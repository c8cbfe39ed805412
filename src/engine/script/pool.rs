//! Keeps workers warm, and lends each to one session at a time.

use std::{process::Stdio, sync::Arc, time::Duration};

use parking_lot::Mutex;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
    sync::{OwnedSemaphorePermit, Semaphore},
};
use zeroize::Zeroizing;

/// Leases that end with their scripts, and those that last across a send. Slow targets can use up only the second.
const MOST_BUSY: [usize; 2] = [64, 128];
const MOST_IDLE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(30);

struct Process {
    /// Killed when dropped.
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

#[derive(Clone)]
pub(in crate::engine) struct Workers {
    idle: Arc<Mutex<Vec<Process>>>,
    permits: [Arc<Semaphore>; 2],
}

pub(in crate::engine) struct Lease {
    /// `None` only while it is being dropped.
    process: Option<Process>,
    /// In the middle of a job, so it cannot be used again.
    busy: bool,
    home: Workers,
    _permit: OwnedSemaphorePermit,
}

pub(in crate::engine) enum Message<T> {
    Call {
        name: String,
        arguments: Value,
        waits: bool,
    },
    Done(T),
}

impl Default for Workers {
    fn default() -> Self {
        Self {
            idle: Arc::default(),
            permits: MOST_BUSY.map(|most| Arc::new(Semaphore::new(most))),
        }
    }
}

impl Workers {
    /// Errors here and in [`Lease::ask`] finish the sentence "The script…".
    pub async fn lease(&self, lasting: bool) -> Result<Lease, String> {
        let (permits, most) = (
            self.permits[usize::from(lasting)].clone(),
            MOST_BUSY[usize::from(lasting)],
        );
        let permit = tokio::time::timeout(PATIENCE, permits.acquire_owned())
            .await
            .ok()
            .and_then(Result::ok);
        let permit =
            permit.ok_or_else(|| format!("could not start: all {most} script workers are busy"))?;
        let warm = std::iter::from_fn(|| self.idle.lock().pop())
            .find_map(|mut it| matches!(it.child.try_wait(), Ok(None)).then_some(it));
        let process = warm
            .map_or_else(spawn, Ok)
            .map_err(|error| format!("could not start: {error}"))?;
        Ok(Lease {
            process: Some(process),
            busy: false,
            home: self.clone(),
            _permit: permit,
        })
    }
}

fn spawn() -> std::io::Result<Process> {
    // On Linux this still names the running program after an upgrade has replaced its file.
    let program = if cfg!(target_os = "linux") {
        "/proc/self/exe".into()
    } else {
        std::env::current_exe()?
    };
    let mut command = Command::new(program);
    command
        .arg("script-worker")
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true);
    // Ctrl+C is for the server, which lets scripts in flight finish.
    #[cfg(unix)]
    command.process_group(0).arg0("hushpost");
    let mut child = command.spawn()?;
    let (input, output) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .ok_or(std::io::ErrorKind::BrokenPipe)?;
    Ok(Process {
        child,
        input,
        output: BufReader::new(output),
    })
}

impl Lease {
    /// Sends one line and reads the next.
    pub async fn ask<T: DeserializeOwned>(&mut self, line: &str) -> Result<Message<T>, String> {
        #[derive(Deserialize)]
        struct Line<T> {
            call: Option<String>,
            #[serde(default)]
            args: Value,
            done: Option<T>,
        }
        let died = || "ended its worker, most likely by running out of memory or stack".to_owned();
        let Process { input, output, .. } = self.process.as_mut().ok_or_else(died)?;
        self.busy = true;
        let mut text = Zeroizing::new(format!("{line}\n"));
        input.write_all(text.as_bytes()).await.map_err(|_| died())?;
        text.clear();
        output.read_line(&mut text).await.map_err(|_| died())?;
        match serde_json::from_str(&text).map_err(|_| died())? {
            Line {
                call: Some(name),
                args,
                ..
            } => Ok(Message::Call {
                waits: super::waits(&name),
                name,
                arguments: args,
            }),
            Line { done, .. } => {
                self.busy = false;
                done.map(Message::Done).ok_or_else(died)
            }
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let (Some(mut process), false, Ok(runtime)) = (
            self.process.take(),
            self.busy,
            tokio::runtime::Handle::try_current(),
        ) else {
            return;
        };
        let idle = self.home.idle.clone();
        runtime.spawn(async move {
            if process.input.write_all(b"\n").await.is_ok() && idle.lock().len() < MOST_IDLE {
                idle.lock().push(process);
            }
        });
    }
}
