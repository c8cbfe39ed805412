//! `hushpost exec`: runs a command with a project's values in its environment, and masks what it
//! prints.

use std::{
    ffi::OsString,
    process::{ExitCode, ExitStatus, Stdio},
};

use anyhow::ensure;
use tokio::{
    io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    process::{Child, Command},
};

use super::{
    output::tell,
    values::{FlatValues, Secrets, Source, steers_programs},
};
use crate::engine::{Secret, StreamMask};

/// With one of these, the command could read every secret, and not only those that it is given.
const OWN_CREDENTIALS: [&str; 7] = [
    "HUSHPOST_TOKEN",
    "HUSHPOST_ADMIN_TOKEN",
    "HUSHPOST_MASTER_KEY",
    "HUSHPOST_NEW_MASTER_KEY",
    "HUSHPOST_DATABASE_URL",
    "HUSHPOST_PROXY",
    "HUSHPOST_OIDC_CLIENT_SECRET",
];

// These exit statuses are those of a shell.
const EXIT_NOT_RUNNABLE: u8 = 126;
const EXIT_NOT_FOUND: u8 = 127;
#[cfg(unix)]
const EXIT_SIGNAL_BASE: u8 = 128;

const BUFFER_BYTES: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Exec {
    #[command(flatten)]
    source: Source,

    /// Pass only these names. Without it, names that steer a shell or a loader, such as PATH, are
    /// left out
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    only: Vec<String>,

    /// The command and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Exec {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let values = self.source.fetch(Secrets::Revealed, &self.only).await?;
        let secrets = secrets_among(&values);

        let mut child = match self.command_with(&values)?.spawn() {
            Ok(child) => child,
            Err(error) => return Ok(self.report_failure_to_start(&error)),
        };
        let stdout = child.stdout.take().expect("standard output is piped");
        let stderr = child.stderr.take().expect("standard error is piped");

        // A failure to copy means that our reader has gone, which leaves the status as it is.
        let (status, _, _) = tokio::join!(
            wait(&mut child),
            copy_masked(stdout, io::stdout(), &secrets),
            copy_masked(stderr, io::stderr(), &secrets)
        );
        Ok(exit_code(status?))
    }

    fn command_with(&self, values: &FlatValues) -> anyhow::Result<Command> {
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        for name in OWN_CREDENTIALS {
            command.env_remove(name);
        }

        for (name, flat) in values {
            if self.only.is_empty() && steers_programs(name) {
                tell(&format!(
                    "hushpost: {name} is left out, as it steers how programs run. \
                     --only passes it."
                ));
                continue;
            }
            ensure!(
                !flat.value.contains('\0'),
                "the value of {name} holds NUL, which an environment cannot"
            );
            command.env(name, &*flat.value);
        }
        Ok(command)
    }

    fn report_failure_to_start(&self, error: &io::Error) -> ExitCode {
        let program = self.command[0].display();
        tell(&format!("hushpost: cannot run {program}: {error}"));
        match error.kind() {
            io::ErrorKind::NotFound => ExitCode::from(EXIT_NOT_FOUND),
            _ => ExitCode::from(EXIT_NOT_RUNNABLE),
        }
    }
}

fn secrets_among(values: &FlatValues) -> Vec<Secret> {
    values
        .values()
        .filter(|flat| flat.secret)
        .map(|flat| Secret::from(flat.value.clone()))
        .collect()
}

async fn copy_masked(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    secrets: &[Secret],
) -> io::Result<()> {
    let mut mask = StreamMask::new(secrets);
    let mut buffer = vec![0; BUFFER_BYTES];
    loop {
        let count = from.read(&mut buffer).await?;
        if count == 0 {
            break;
        }
        to.write_all(&mask.push(&buffer[..count])).await?;
        to.flush().await?;
    }

    to.write_all(&mask.finish()).await?;
    to.flush().await
}

/// Waits for the command, and passes SIGTERM on to it.
#[cfg(unix)]
async fn wait(child: &mut Child) -> io::Result<ExitStatus> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    // Ctrl+C reaches the command by itself. This process outlives it to mask its last output.
    let _interrupt = signal(SignalKind::interrupt())?;
    loop {
        tokio::select! {
            status = child.wait() => return status,
            _ = terminate.recv() => send_terminate(child)?,
        }
    }
}

#[cfg(unix)]
fn send_terminate(child: &Child) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process};

    if let Some(id) = child.id()
        && let Some(pid) = Pid::from_raw(id as i32)
    {
        kill_process(pid, Signal::TERM)?;
    }
    Ok(())
}

#[cfg(not(unix))]
async fn wait(child: &mut Child) -> io::Result<ExitStatus> {
    child.wait().await
}

fn exit_code(status: ExitStatus) -> ExitCode {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return ExitCode::from(EXIT_SIGNAL_BASE + signal as u8);
    }

    match status.code().map(u8::try_from) {
        Some(Ok(code)) => ExitCode::from(code),
        _ => ExitCode::FAILURE,
    }
}
