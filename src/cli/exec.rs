//! `hushpost exec`: runs a command with a project's values in its environment, and masks what it prints.

use std::process::{ExitCode, ExitStatus, Stdio};

use anyhow::ensure;
use tokio::{
    io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    process::{Child, Command},
};

use super::values::Source;
use crate::engine::{Secret, StreamMask};

/// Names that make a shell, a loader or a runtime run other code, or send its traffic elsewhere. `*` ends a prefix.
const STEERING: &str = "PATH PATHEXT COMSPEC HOME SHELL SHELLOPTS BASHOPTS BASH_* ENV IFS CDPATH GLOBIGNORE PS0 PS1 PS2 PS4 \
    PROMPT_COMMAND ZDOTDIR TMPDIR EDITOR VISUAL PAGER LESSOPEN BROWSER LD_* DYLD_* GCONV_PATH GLIBC_TUNABLES LOCPATH NLSPATH \
    HOSTALIASES XDG_CONFIG_* NODE_OPTIONS NODE_PATH NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED NPM_CONFIG_* PYTHONPATH \
    PYTHONHOME PYTHONSTARTUP PYTHONWARNINGS PYTHONINSPECT PYTHONUSERBASE PYTHONBREAKPOINT PIP_* PERL5* PERLLIB RUBYOPT RUBYLIB \
    JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS JAVA_HOME CLASSPATH DOTNET_STARTUP_HOOKS PHPRC PHP_INI_SCAN_DIR LUA_* \
    GOFLAGS RUSTC RUSTC_* CARGO_* MAKEFLAGS GIT_SSH* GIT_CONFIG* GIT_EXEC_PATH GIT_ASKPASS GIT_EDITOR GIT_PAGER \
    GIT_EXTERNAL_DIFF GIT_PROXY_COMMAND SSH_ASKPASS OPENSSL_* SSL_CERT_* SSLKEYLOGFILE CURL_CA_BUNDLE REQUESTS_CA_BUNDLE \
    HTTP_PROXY HTTPS_PROXY ALL_PROXY HUSHPOST_*";

#[derive(clap::Args)]
pub struct Exec {
    #[command(flatten)]
    source: Source,
    /// Pass only these names. Without it, names that steer a shell or a loader, such as PATH, are left out
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    only: Vec<String>,
    /// The command and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<std::ffi::OsString>,
}

fn steers(name: &str) -> bool {
    // Windows ignores case in all names. Elsewhere only proxies and npm's settings are read in lower case too.
    let upper = name.to_ascii_uppercase();
    let name = if cfg!(windows) || upper.ends_with("_PROXY") || upper.starts_with("NPM_CONFIG_") {
        &upper
    } else {
        name
    };
    STEERING.split_whitespace().any(|known| {
        known
            .strip_suffix('*')
            .map_or(known == name, |prefix| name.starts_with(prefix))
    })
}

impl Exec {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let items = self.source.fetch(true, &self.only).await?;
        let secrets: Vec<Secret> = items
            .values()
            .filter(|item| item.secret)
            .map(|item| item.value.clone().into())
            .collect();
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // With one of these, the command could read every secret, and not only those that it is given.
        for name in [
            "TOKEN",
            "ADMIN_TOKEN",
            "MASTER_KEY",
            "NEW_MASTER_KEY",
            "DATABASE_URL",
            "PROXY",
        ] {
            command.env_remove(format!("HUSHPOST_{name}"));
        }
        for (name, item) in &items {
            if self.only.is_empty() && steers(name) {
                eprintln!(
                    "hushpost: {name} is left out, as it steers how programs run. --only passes it."
                );
            } else {
                ensure!(
                    !item.value.contains('\0'),
                    "the value of {name} holds NUL, which an environment cannot"
                );
                command.env(name, &*item.value);
            }
        }
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(error) => {
                eprintln!(
                    "hushpost: cannot run {}: {error}",
                    self.command[0].display()
                );
                return Ok(ExitCode::from(if error.kind() == io::ErrorKind::NotFound {
                    127
                } else {
                    126
                }));
            }
        };
        let (out, err) = (child.stdout.take(), child.stderr.take());
        let (status, ..) = tokio::join!(
            wait(&mut child),
            relay(out, io::stdout(), &secrets),
            relay(err, io::stderr(), &secrets)
        );
        Ok(ExitCode::from(exit_code(status?)))
    }
}

async fn relay(
    from: Option<impl AsyncRead + Unpin>,
    mut to: impl AsyncWrite + Unpin,
    secrets: &[Secret],
) -> io::Result<()> {
    let Some(mut from) = from else { return Ok(()) };
    let (mut mask, mut buffer) = (StreamMask::new(secrets), vec![0; 64 << 10]);
    while let count @ 1.. = from.read(&mut buffer).await? {
        to.write_all(&mask.push(&buffer[..count])).await?;
        to.flush().await?;
    }
    to.write_all(&mask.finish()).await?;
    to.flush().await
}

/// Passes SIGTERM on. Ctrl+C reaches the command by itself, and this stays to mask its last words.
#[cfg(unix)]
async fn wait(child: &mut Child) -> io::Result<ExitStatus> {
    use rustix::process::{Pid, Signal, kill_process};
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, _interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    loop {
        tokio::select! {
            status = child.wait() => return status,
            _ = terminate.recv() => if let Some(pid) = child.id().and_then(|id| Pid::from_raw(id as i32)) {
                kill_process(pid, Signal::TERM)?;
            }
        }
    }
}

#[cfg(not(unix))]
async fn wait(child: &mut Child) -> io::Result<ExitStatus> {
    child.wait().await
}

/// As a shell reports it: 128 and the signal's number for a command that a signal ended.
fn exit_code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal as u8;
    }
    status
        .code()
        .and_then(|code| code.try_into().ok())
        .unwrap_or(1)
}
