//! A result says what happened: nothing passes that did not do what it said, and what went wrong
//! without failing gets a warning.

mod oauth;
mod other_requests;
mod runs;
mod secrets;

use crate::support::*;

/// The warnings with this code, of a preview, an execution or a run.
#[track_caller]
fn warnings_of<'a>(reply: &'a Value, code: &str) -> Vec<&'a Value> {
    let warnings = reply["warnings"].list().iter();
    warnings.filter(|warning| warning["code"] == code).collect()
}

/// The message of the one warning with this code.
#[track_caller]
fn warning_message<'a>(reply: &'a Value, code: &str) -> &'a str {
    let found = warnings_of(reply, code);
    assert_eq!(found.len(), 1, "{code} in {}", reply["warnings"]);
    found[0]["message"].str()
}

#[track_caller]
fn assert_no_warning(reply: &Value, code: &str) {
    let found = warnings_of(reply, code);
    assert!(found.is_empty(), "{found:?}");
}
