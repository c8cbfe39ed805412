//! Ctrl+C and SIGTERM.

use std::{io, process};

use tokio::signal;
use tokio_util::sync::CancellationToken;

/// The exit status that shells give to a process that Ctrl+C ended.
const EXIT_INTERRUPTED: u8 = 130;

/// Cancelled by SIGTERM or Ctrl+C. A second Ctrl+C ends the process at once.
pub fn on_stop_signal() -> io::Result<CancellationToken> {
    #[cfg(unix)]
    let mut terminate = signal::unix::signal(signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = signal::windows::ctrl_close()?;

    let stop = CancellationToken::new();
    let trigger = stop.clone();
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = signal::ctrl_c() => {}
        }
        trigger.cancel();

        if signal::ctrl_c().await.is_ok() {
            process::exit(EXIT_INTERRUPTED.into());
        }
    });
    Ok(stop)
}
