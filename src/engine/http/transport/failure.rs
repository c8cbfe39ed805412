//! Turns an error on the wire into a notice that says which step failed.

use std::{error::Error, io};

use super::tls;
use crate::model::{Code, Notice};

type AnyError = dyn Error + 'static;

/// `step` is the code of what was being done. An error of TLS can come to light in a later one.
pub fn step_failed(step: Code, error: &AnyError) -> Notice {
    if let Some(of_tls) = find_cause::<rustls::Error>(error) {
        let message = format!("TLS failed: {}.", tls::explain(of_tls));
        return Notice::new(Code::Tls, message);
    }

    let summary = match step {
        Code::Dns => "The host name could not be resolved",
        Code::Connect => "The server could not be reached",
        Code::Tls => "TLS failed",
        _ => "The server did not give a valid HTTP response",
    };
    Notice::new(step, format!("{summary}: {}.", root_cause(error)))
}

/// The message of the innermost error, which is the most specific one.
pub fn root_cause(error: &AnyError) -> String {
    let innermost = causes(error).last().unwrap_or(error);
    innermost.to_string()
}

fn find_cause<Cause: Error + 'static>(error: &AnyError) -> Option<&Cause> {
    causes(error).find_map(|cause| cause.downcast_ref())
}

/// An error, followed by its causes from the outside in.
fn causes(error: &AnyError) -> impl Iterator<Item = &AnyError> {
    std::iter::successors(Some(error), |&error| direct_cause(error))
}

fn direct_cause(error: &AnyError) -> Option<&AnyError> {
    // The `source` of an `io::Error` skips the error that it wraps.
    if let Some(io_error) = error.downcast_ref::<io::Error>()
        && let Some(wrapped) = io_error.get_ref()
    {
        return Some(wrapped);
    }
    // That of h2 has no `source` at all.
    if let Some(io_error) = error.downcast_ref().and_then(h2::Error::get_io) {
        return Some(io_error);
    }
    error.source()
}
