//! Ctrl+C and SIGTERM. The first asks for an orderly stop, and a Ctrl+C after it quits.

use std::{io, process, time::Duration};

use tokio::signal;
use tokio_util::sync::CancellationToken;

use super::output::tell;

/// The exit status that shells give to a process that Ctrl+C ended.
const EXIT_INTERRUPTED: i32 = 130;
/// How long a command has to close its files before the process ends without it.
const TIME_TO_QUIT: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct Signals {
    /// Cancelled when the command should finish what is in flight, and start nothing more.
    pub stop: CancellationToken,
    /// Cancelled when the command should not even wait for that.
    pub quit: CancellationToken,
}

impl Signals {
    /// Takes over both signals before it returns. `on_stop` is called at the first of them.
    pub fn listen(on_stop: fn()) -> io::Result<Self> {
        #[cfg(unix)]
        let mut interrupt = signal::unix::signal(signal::unix::SignalKind::interrupt())?;
        #[cfg(unix)]
        let mut terminate = signal::unix::signal(signal::unix::SignalKind::terminate())?;
        #[cfg(windows)]
        let mut interrupt = signal::windows::ctrl_c()?;
        #[cfg(windows)]
        let mut terminate = signal::windows::ctrl_close()?;

        let signals = Self {
            stop: CancellationToken::new(),
            quit: CancellationToken::new(),
        };
        let Self { stop, quit } = signals.clone();
        tokio::spawn(async move {
            tokio::select! {
                _ = interrupt.recv() => {}
                _ = terminate.recv() => {}
            }
            stop.cancel();
            on_stop();

            interrupt.recv().await;
            tell("hushpost: quitting now. A request may be in flight.");
            quit.cancel();
            tokio::time::sleep(TIME_TO_QUIT).await;
            process::exit(EXIT_INTERRUPTED);
        });
        Ok(signals)
    }

    pub fn exit_if_quitting(&self) {
        if self.quit.is_cancelled() {
            process::exit(EXIT_INTERRUPTED);
        }
    }
}
