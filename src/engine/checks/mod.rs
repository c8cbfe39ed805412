//! What is read from a response without code: captures and assertions.

mod assertions;
mod capture;
mod extract;

pub use self::{assertions::Check, extract::as_text};
use crate::{
    engine::{http::Response, variables::ExecutionVariables},
    model::{Capture, Notice, TestResult},
};

#[derive(Default)]
pub struct Checked {
    pub assertions: Vec<TestResult>,
    pub warnings: Vec<Notice>,
}

/// Saves the captures, and then judges the assertions.
pub fn run(
    captures: &[Capture],
    assertions: &[Check],
    response: &mut Response,
    variables: &mut ExecutionVariables,
) -> Checked {
    let warnings = capture::save_captures(captures, response, variables);
    // A capture may have made a bound secret of something in this very response.
    variables.secrets.mask_new_bound_secrets(response);
    Checked {
        assertions: assertions.iter().map(|check| check.run(response)).collect(),
        warnings,
    }
}
