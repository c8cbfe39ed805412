mod layout;
mod lookalikes;
mod names;
mod requests;

use serde_json::Value;

use super::read;
use crate::formats::{draft::Draft, testing::view};

#[track_caller]
fn draft(lines: &[&str]) -> Draft {
    read(&lines.join("\n")).unwrap()
}

#[track_caller]
fn requests(lines: &[&str]) -> Vec<Value> {
    view::requests(&draft(lines))
}

/// The one request of a file.
#[track_caller]
fn request(lines: &[&str]) -> Value {
    let mut requests = requests(lines);
    assert_eq!(requests.len(), 1);
    requests.remove(0)
}

#[track_caller]
fn names(lines: &[&str]) -> Vec<Value> {
    requests(lines)
        .iter()
        .map(|request| request["name"].clone())
        .collect()
}

#[track_caller]
fn warnings(lines: &[&str]) -> String {
    view::warnings(&draft(lines))
}

#[track_caller]
fn refusal(lines: &[&str]) -> String {
    read(&lines.join("\n"))
        .err()
        .expect("a refusal")
        .to_string()
}
