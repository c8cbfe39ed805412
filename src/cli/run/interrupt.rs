//! What Ctrl+C does to a run, on a server or from a file.

use std::io;

use crate::{
    cli::signals::Signals,
    model::{Run, RunReason},
};

pub fn listen() -> io::Result<Signals> {
    Signals::listen(|| {
        eprintln!(
            "hushpost: cancelling once the request in flight has finished. \
             Press Ctrl+C again to quit now."
        );
    })
}

/// Ends a run that the user would not wait for.
pub fn mark_as_quit(run: &mut Run) {
    let sentence = "The run was cancelled without waiting. \
                    A request may have been in flight, and is not in this report.";
    run.cancel(RunReason::Cancelled, Some(sentence.to_owned()));
}
