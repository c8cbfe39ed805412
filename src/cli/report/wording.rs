//! What all reports say in the same words.

use std::time::Duration;

use http::StatusCode;

use crate::{
    cli::output::printable,
    model::{Execution, Notice, Run, RunStatus, TestResult, Verdict, now},
};

/// The start of a text that is already redacted.
pub fn excerpt(text: &str, most_bytes: usize) -> String {
    let (kept, rest) = text.split_at(text.floor_char_boundary(most_bytes));
    if rest.is_empty() {
        printable(kept)
    } else {
        format!("{}… ({} more bytes)", printable(kept), rest.len())
    }
}

/// The request's name after those of its folders, such as `Users / Create`.
pub fn request_path(execution: &Execution) -> String {
    let mut path = String::new();
    for folder in &execution.header.folders {
        path += folder;
        path += " / ";
    }
    path += &execution.header.request_name;
    printable(&path)
}

/// The same, with its iteration if the run has several.
pub fn request_title(execution: &Execution, iterations: u32) -> String {
    let path = request_path(execution);
    if iterations > 1 {
        format!("{path} (iteration {})", iteration_number(execution))
    } else {
        path
    }
}

/// Such as `200 OK`.
pub fn status(execution: &Execution) -> String {
    match &execution.response {
        Some(response) => {
            let line = format!("{} {}", response.status, status_text(response.status));
            line.trim_end().to_owned()
        }
        None if execution.was_skipped() => "skipped".to_owned(),
        None => "no response".to_owned(),
    }
}

/// Such as `OK`. It is empty for a status with no standard name.
pub fn status_text(status: u16) -> &'static str {
    match StatusCode::from_u16(status) {
        Ok(status) => status.canonical_reason().unwrap_or_default(),
        Err(_) => "",
    }
}

/// The execution's error, unless that only says that it was skipped.
pub fn error(execution: &Execution) -> Option<&Notice> {
    if execution.was_skipped() {
        return None;
    }
    execution.error.as_ref()
}

/// The record has a test of `pm.test.skip` as one that passed, with this message.
pub fn test_verdict(result: &TestResult) -> Verdict {
    if !result.passed {
        Verdict::Failed
    } else if result.message.as_deref() == Some("skipped") {
        Verdict::Skipped
    } else {
        Verdict::Passed
    }
}

/// The execution's iteration, counted from 1.
pub fn iteration_number(execution: &Execution) -> u32 {
    execution.header.iteration.unwrap_or(0) + 1
}

pub fn duration(run: &Run) -> Duration {
    let end = run.finished_at.unwrap_or_else(now);
    (end - run.started_at).to_std().unwrap_or_default()
}

/// Such as `Failed in 1.20 s: 3 requests, 1 failed; 5 assertions, 2 failed`.
pub fn summary(run: &Run) -> String {
    let result = match run.status {
        RunStatus::Running => "Running",
        RunStatus::Passed => "Passed",
        RunStatus::Failed => "Failed",
        RunStatus::Cancelled => "Cancelled",
    };
    let seconds = duration(run).as_secs_f64();
    let counts = run.counts;

    let mut requests = counted(counts.executions, "request");
    requests += &format!(", {} failed", counts.failed);
    if counts.skipped > 0 {
        requests += &format!(", {} skipped", counts.skipped);
    }

    let mut assertions = counted(counts.assertions, "assertion");
    assertions += &format!(", {} failed", counts.failed_assertions);

    format!("{result} in {seconds:.2} s: {requests}; {assertions}")
}

fn counted(count: u64, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else {
        format!("{count} {noun}s")
    }
}
