//! What is read from a response without code: captures and assertions.
//!
//! ```text
//! Capture, Check ─ Question ─┬─ answered here, if its cost is bounded by the body's size
//!                            └─ answered by a worker process, which can be killed
//! ```

mod assertions;
mod capture;
mod extract;
mod path;
mod path_functions;
mod question;
mod subject;
mod worker;
mod workers;

pub use self::{assertions::Check, extract::as_text, worker::serve_checks, workers::CheckWorkers};
use crate::{
    engine::{http::Response, variables::ExecutionVariables},
    model::{Capture, Notice, TestResult},
};

/// The captures and assertions of one request.
pub struct Checks<'a> {
    pub workers: &'a CheckWorkers,
    pub captures: &'a [Capture],
    pub assertions: &'a [Check],
}

#[derive(Default)]
pub struct Checked {
    pub assertions: Vec<TestResult>,
    pub warnings: Vec<Notice>,
}

impl Checks<'_> {
    /// Saves the captures, and then judges the assertions.
    pub async fn run(
        &self,
        response: &mut Response,
        variables: &mut ExecutionVariables<'_>,
    ) -> Checked {
        let questions = self.captures.iter().map(capture::question);
        let answers = self.workers.answer(questions.collect(), response).await;
        let warnings = capture::save_captures(self.captures, answers, variables);

        // A capture may have made a bound secret of something in this very response.
        variables.secrets.mask_new_bound_secrets(response);

        let questions = self.assertions.iter().map(Check::question);
        let answers = self.workers.answer(questions.collect(), response).await;
        let mut assertions = Vec::new();
        for (check, answer) in self.assertions.iter().zip(answers) {
            assertions.push(check.result(answer));
        }
        Checked {
            assertions,
            warnings,
        }
    }
}
