//! What an execution has to say beside its response, and whether it counts as failed.

use super::{events::Finished, printer::PrintOptions};
use crate::{
    cli::output::{printable, tell, warn},
    model::Code,
};

pub enum Verdict {
    Succeeded,
    /// With the reason.
    Failed(String),
}

/// Writes to standard error. A send has failed if there is no whole response, or `-f` refuses it.
pub fn report(finished: &Finished, options: PrintOptions) -> Verdict {
    print_remarks(finished);

    let Some(response) = &finished.response else {
        let reason = finished.error.as_ref().map(|error| error.message.clone());
        return Verdict::Failed(reason.unwrap_or_else(|| "There was no response.".to_owned()));
    };
    match &finished.error {
        // A script that fails after the response takes nothing away from it.
        Some(error) if error.code == Code::Script => warn(&error.message),
        Some(error) => return Verdict::Failed(error.message.clone()),
        // A stream that was cut has a warning from the server.
        None if response.truncated && response.stream.is_none() => {
            warn("The body was cut at the server's limit for a response.");
        }
        None => {}
    }

    if options.fails_on(response.status) {
        let status = format!("{} {}", response.status, response.reason);
        return Verdict::Failed(format!("The response's status is {}.", status.trim_end()));
    }
    Verdict::Succeeded
}

fn print_remarks(finished: &Finished) {
    for line in &finished.console {
        tell(&format!("console: {}", printable(&line.text)));
    }
    for warning in &finished.warnings {
        warn(&warning.message);
    }
    for test in finished.assertions.iter().filter(|test| !test.passed) {
        let cause = test.message.as_deref().unwrap_or_default();
        warn(format!("The test `{}` failed. {cause}", test.name).trim_end());
    }
}
