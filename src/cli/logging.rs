//! The log on standard error, and what is kept out of it.

use std::{
    io::{self, BufWriter, IsTerminal, Stderr, Write},
    panic, thread,
    time::Duration,
};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{EnvFilter, filter::filter_fn, fmt::MakeWriter, prelude::*};

use super::output::tell;

/// If the reader of the server's log falls this far behind, newer lines are dropped.
const QUEUED_LINES: usize = 20_000;
const TIME_TO_GATHER: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object a line
    Json,
}

impl LogFormat {
    /// Says something that is meant for the person who started the server.
    pub fn announce(self, sentence: &str) {
        match self {
            Self::Text => tell(sentence),
            Self::Json => tracing::info!("{sentence}"),
        }
    }
}

/// For any command but `serve`.
pub fn start() {
    install(LogFormat::Text, io::stderr);
    on_panic(|place| tell(&format!("hushpost: internal error at {place}")));
}

/// A thread of its own writes the lines, so that a slow reader cannot hold up a call. The last of
/// them are written when the result is dropped.
pub fn start_for_server(format: LogFormat) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(QUEUED_LINES)
        .finish(InBatches(BufWriter::new(io::stderr())));
    install(format, writer);
    on_panic(|place| tracing::error!("internal error at {place}"));
    guard
}

/// Lets lines gather after each write. Waking the log's thread and its reader for each line would
/// take a good part of a quick call's time.
struct InBatches(BufWriter<Stderr>);

impl Write for InBatches {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.write(line)
    }

    /// The log's thread calls this whenever its queue is empty.
    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        thread::sleep(TIME_TO_GATHER);
        Ok(())
    }
}

fn install(format: LogFormat, writer: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let level = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    // Libraries log URLs, headers and the database's password, so no setting lets their lines
    // through.
    let only_ours = filter_fn(|event| event.target().starts_with("hushpost"));

    let lines = tracing_subscriber::fmt::layer()
        .with_writer(writer)
        .with_target(false);
    let lines = match format {
        LogFormat::Text => lines.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };

    let subscriber = tracing_subscriber::registry()
        .with(level)
        .with(only_ours)
        .with(lines);
    tracing::subscriber::set_global_default(subscriber).ok();
}

/// A panic's message can quote the text that caused it, so only its place is reported.
fn on_panic(report: fn(&str)) {
    panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) => report(&place.to_string()),
        None => report("an unknown place"),
    }));
}
