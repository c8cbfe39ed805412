//! What Ctrl+C does to a run, on a server or from a file.

use std::{io, time::Duration};

use crate::{
    cli::{output::tell, signals::Signals},
    model::{Run, RunReason},
};

/// A request that is about to be answered gets its result. After this it is cancelled.
pub const TIME_FOR_REQUEST_IN_FLIGHT: Duration = Duration::from_secs(3);

pub fn listen() -> io::Result<Signals> {
    Signals::listen(|| {
        let seconds = TIME_FOR_REQUEST_IN_FLIGHT.as_secs();
        tell(&format!(
            "hushpost: cancelling. The request in flight has {seconds} s to finish. \
             Press Ctrl+C again to quit now."
        ));
    })
}

/// Ends a run that the user would not wait for.
pub fn mark_as_quit(run: &mut Run) {
    let sentence = "The run was cancelled without waiting. \
                    A request may have been in flight, and is not in this report.";
    run.cancel(RunReason::Cancelled, Some(sentence.to_owned()));
}
