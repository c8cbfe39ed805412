//! A child process of this same program, with an empty environment.

use std::{io, path::PathBuf, process::Stdio};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, ChildStdin, ChildStdout, Command},
};
use zeroize::Zeroizing;

/// A worker process. It is killed when dropped.
pub struct Process {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Process {
    /// `subcommand` makes this program a worker.
    pub fn spawn(subcommand: &str) -> io::Result<Self> {
        let mut command = Command::new(own_program()?);
        command
            .arg(subcommand)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .kill_on_drop(true);
        // Its own process group keeps Ctrl+C from a worker, so that jobs in flight can finish.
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

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub async fn write_line(&mut self, line: &str) -> io::Result<()> {
        let terminated = Zeroizing::new([line, "\n"].concat());
        self.input.write_all(terminated.as_bytes()).await
    }

    /// Reads a line and leaves out its line break.
    pub async fn read_line(&mut self) -> io::Result<Zeroizing<String>> {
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
