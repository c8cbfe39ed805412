//! Turns an error of the HTTP client into a notice that says which step failed.

use std::{error::Error, io};

use super::{dns::LookupError, egress::Refusal};
use crate::model::{Code, Notice};

type AnyError = dyn Error + 'static;

pub fn classify(error: reqwest::Error) -> Notice {
    // The URL may hold a secret.
    let error = error.without_url();
    if let Some(refusal) = find_cause::<Refusal>(&error) {
        return Notice::from(*refusal);
    }

    let cause = root_cause(&error);
    let notice = |code: Code, summary: &str| Notice::new(code, format!("{summary}: {cause}."));
    if find_cause::<LookupError>(&error).is_some() {
        notice(Code::Dns, "The host name could not be resolved")
    } else if find_cause::<rustls::Error>(&error).is_some() {
        notice(Code::Tls, "TLS failed")
    } else if error.is_connect() {
        notice(Code::Connect, "The server could not be reached")
    } else {
        let summary = "The server did not give a valid HTTP response";
        notice(Code::Protocol, summary)
    }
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
    error.source()
}
