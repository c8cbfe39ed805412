//! The log on standard error, and what is kept out of it.

use std::{
    io::{self, IsTerminal},
    panic,
};

use tracing_subscriber::{EnvFilter, filter::filter_fn, prelude::*};

pub fn start() {
    let level = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    // Libraries log URLs, headers and the database's password, so no setting lets their lines
    // through.
    let only_ours = filter_fn(|event| event.target().starts_with("hushpost"));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false);

    let subscriber = tracing_subscriber::registry()
        .with(level)
        .with(only_ours)
        .with(lines);
    tracing::subscriber::set_global_default(subscriber).ok();
}

/// A panic's message can quote the text that caused it, so only its place is printed.
pub fn hide_panic_messages() {
    panic::set_hook(Box::new(|panic| match panic.location() {
        Some(place) => eprintln!("hushpost: internal error at {place}"),
        None => eprintln!("hushpost: internal error"),
    }));
}
