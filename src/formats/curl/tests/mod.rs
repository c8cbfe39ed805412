mod options;
mod pasted;
mod shells;

use serde_json::Value;

use super::read;
use crate::formats::testing::view;

/// The one request that a command makes.
#[track_caller]
fn request(command: &str) -> Value {
    let mut requests = view::requests(&read(command).unwrap());
    assert_eq!(requests.len(), 1);
    requests.remove(0)
}

#[track_caller]
fn headers(command: &str) -> Vec<String> {
    view::rows(&request(command)["headers"])
}

#[track_caller]
fn urls(script: &str) -> Vec<Value> {
    let requests = view::requests(&read(script).unwrap());
    requests
        .iter()
        .map(|request| request["url"].clone())
        .collect()
}

#[track_caller]
fn warnings(script: &str) -> String {
    view::warnings(&read(script).unwrap())
}

#[track_caller]
fn refusal(script: &str) -> String {
    read(script).err().expect("a refusal").to_string()
}
