//! Executions and failures under the names that readers of newman's reports look for.

use std::borrow::Cow;

use base64::prelude::*;
use serde::Serialize;

use crate::{
    cli::report::wording,
    model::{
        BodyEncoding, Execution, ResponseView, Run, StreamKind, TestResult, Uuid, Verdict, json,
    },
};

/// The request that was executed, or the run itself.
#[derive(Serialize)]
struct Item {
    id: Uuid,
    name: String,
    folders: Vec<String>,
}

impl Item {
    fn of(execution: &Execution) -> Self {
        Self {
            id: execution.header.request_id,
            name: execution.header.request_name.clone(),
            folders: execution.header.folders.clone(),
        }
    }
}

/// Where in the run it was executed.
#[derive(Serialize)]
struct Cursor {
    iteration: Option<u32>,
}

impl Cursor {
    fn of(execution: &Execution) -> Self {
        Self {
            iteration: execution.header.iteration,
        }
    }
}

/// The folder that a request is in, or else the collection.
#[derive(Serialize)]
struct Parent {
    name: String,
}

#[derive(Serialize)]
pub struct Failure {
    error: Error,
    source: Item,
    parent: Parent,
    cursor: Cursor,
}

impl Failure {
    /// The failure of a run that ended early.
    pub fn of_run(run: &Run, sentence: &str) -> Self {
        Self {
            error: Error::Other {
                name: "run".to_owned(),
                message: sentence.to_owned(),
            },
            source: Item {
                id: run.id,
                name: run.name.clone(),
                folders: Vec::new(),
            },
            parent: Parent {
                name: run.name.clone(),
            },
            cursor: Cursor { iteration: None },
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Error {
    Assertion {
        name: &'static str,
        index: usize,
        test: String,
        message: Option<String>,
    },
    Other {
        name: String,
        message: String,
    },
}

impl Error {
    fn of_assertion(index: usize, result: &TestResult) -> Option<Self> {
        if result.passed {
            return None;
        }
        Some(Self::Assertion {
            name: "AssertionError",
            index,
            test: result.name.clone(),
            message: result.message.clone(),
        })
    }
}

/// The execution's failed assertions, and then its own error.
pub fn failures(execution: &Execution, collection_name: &str) -> Vec<Failure> {
    let mut errors = Vec::new();
    for (index, result) in execution.assertions.iter().enumerate() {
        errors.extend(Error::of_assertion(index, result));
    }
    if let Some(error) = wording::error(execution) {
        errors.push(Error::Other {
            name: error.code.to_string(),
            message: error.message.clone(),
        });
    }

    let folder = execution.header.folders.last();
    let parent_name = folder.map_or(collection_name, String::as_str);
    let to_failure = |error| Failure {
        error,
        source: Item::of(execution),
        parent: Parent {
            name: parent_name.to_owned(),
        },
        cursor: Cursor::of(execution),
    };
    errors.into_iter().map(to_failure).collect()
}

#[derive(Serialize)]
pub struct ExtendedExecution<'a> {
    #[serde(flatten)]
    other_members: json::Object,
    assertions: Vec<ExtendedAssertion<'a>>,
    response: Option<ExtendedResponse<'a>>,
    item: Item,
    cursor: Cursor,
}

#[derive(Serialize)]
struct ExtendedAssertion<'a> {
    #[serde(flatten)]
    result: &'a TestResult,
    assertion: &'a str,
    skipped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExtendedResponse<'a> {
    #[serde(flatten)]
    other_members: json::Object,
    code: u16,
    status_text: &'static str,
    response_time: f64,
    response_size: usize,
    /// The body as it is shown, with its secrets masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    stream: Option<Buffer<'a>>,
    /// What the API calls `stream`.
    #[serde(skip_serializing_if = "Option::is_none")]
    stream_kind: Option<StreamKind>,
}

/// Bytes, as Node.js writes them in JSON.
#[derive(Serialize)]
#[serde(tag = "type")]
struct Buffer<'a> {
    data: Cow<'a, [u8]>,
}

impl<'a> Buffer<'a> {
    fn of_body(response: &'a ResponseView) -> Option<Self> {
        let body = response.body.as_ref()?;
        let data = match response.body_encoding {
            BodyEncoding::Text => body.as_bytes().into(),
            BodyEncoding::Base64 => BASE64_STANDARD.decode(body).ok()?.into(),
        };
        Some(Self { data })
    }
}

/// The members that the API gives a thing, without those that the report has in another form.
fn members_without(thing: &impl Serialize, replaced: &[&str]) -> json::Object {
    let mut members = json::to_object(thing);
    members.retain(|name, _| !replaced.contains(&name.as_str()));
    members
}

/// An execution as the API gives it, with newman's names for the same things added.
pub fn execution(execution: &Execution) -> ExtendedExecution<'_> {
    let mut assertions = Vec::new();
    for (index, result) in execution.assertions.iter().enumerate() {
        assertions.push(ExtendedAssertion {
            result,
            assertion: &result.name,
            skipped: wording::test_verdict(result) == Verdict::Skipped,
            error: Error::of_assertion(index, result),
        });
    }

    let response = execution
        .response
        .as_ref()
        .map(|response| ExtendedResponse {
            other_members: members_without(response, &["stream"]),
            code: response.status,
            status_text: wording::status_text(response.status),
            response_time: execution.duration_ms,
            response_size: response.size,
            stream: Buffer::of_body(response),
            stream_kind: response.stream,
        });

    ExtendedExecution {
        other_members: members_without(execution, &["assertions", "response"]),
        assertions,
        response,
        item: Item::of(execution),
        cursor: Cursor::of(execution),
    }
}
