//! Executions and failures under the names that readers of newman's reports look for.

use serde::Serialize;
use serde_json::Value;

use crate::{
    cli::report::wording,
    model::{Execution, ResponseView, Run, TestResult, Uuid},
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

#[derive(Serialize)]
pub struct Failure {
    error: Error,
    source: Item,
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
pub fn failures(execution: &Execution) -> Vec<Failure> {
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

    let to_failure = |error| Failure {
        error,
        source: Item::of(execution),
        cursor: Cursor::of(execution),
    };
    errors.into_iter().map(to_failure).collect()
}

#[derive(Serialize)]
struct ExtendedExecution<'a> {
    #[serde(flatten)]
    execution: &'a Execution,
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
    response: &'a ResponseView,
    code: u16,
    status_text: &'static str,
    response_time: f64,
    response_size: usize,
}

/// An execution as the API gives it, with newman's names for the same things added.
pub fn execution(execution: &Execution) -> serde_json::Result<Value> {
    let mut assertions = Vec::new();
    for (index, result) in execution.assertions.iter().enumerate() {
        assertions.push(ExtendedAssertion {
            result,
            assertion: &result.name,
            skipped: false,
            error: Error::of_assertion(index, result),
        });
    }

    let response = execution
        .response
        .as_ref()
        .map(|response| ExtendedResponse {
            response,
            code: response.status,
            status_text: wording::status_text(response.status),
            response_time: execution.duration_ms,
            response_size: response.size,
        });

    // `assertions` and `response` occur twice. A `Value` keeps only the later, extended ones.
    serde_json::to_value(ExtendedExecution {
        execution,
        assertions,
        response,
        item: Item::of(execution),
        cursor: Cursor::of(execution),
    })
}
