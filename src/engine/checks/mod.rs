//! What is read from a response without code: captures and assertions.
//!
//! ```text
//! Capture, Check ─ Question ─┬─ answered here, if its cost is bounded by the body's size
//!                            └─ answered by a worker process, which can be killed
//! ```

mod assertions;
mod capture;
mod extract;
mod fit;
mod path_functions;
mod question;
mod subject;
mod worker;
mod workers;

use self::question::Answer;
pub use self::{
    assertions::Check, extract::as_text, fit::FitQuestion, worker::serve_checks,
    workers::CheckWorkers,
};
use crate::{
    engine::{http::Response, secrets::Secrecy, variables::ExecutionVariables},
    model::{Capture, Code, Notice, TestResult},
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

    /// For a response that ended early. Nothing is saved, but what a secret capture finds in it is
    /// masked all the same. Returns a warning if the content had to be left out.
    pub async fn hide_secret_captures(
        &self,
        response: &mut Response,
        variables: &mut ExecutionVariables<'_>,
    ) -> Option<Notice> {
        let mut captures: Vec<_> = self.captures.iter().collect();
        captures.retain(|capture| capture::may_be_secret(capture, variables));
        let questions = captures.iter().map(|capture| capture::question(capture));
        let answers = self.workers.answer(questions.collect(), response).await;

        // The start of a document does not parse, so a path finds nothing in it even if it is there.
        let is_cut_document = response.body.truncated && response.stream.is_none();
        let mut may_hold_one = false;
        for (capture, answer) in captures.into_iter().zip(answers) {
            match answer {
                Answer::Captured(found) => {
                    variables.secrets.add_secret(&found.text, Secrecy::Marked)
                }
                Answer::Unanswered(_) => may_hold_one = true,
                _ => may_hold_one |= is_cut_document && capture.from.is_document(),
            }
        }

        if !may_hold_one || response.size() == 0 {
            return None;
        }
        response.withhold_content();
        let message = "The body is left out: it ended early, and a secret capture could not tell \
                       whether its value is in it.";
        Some(Notice::new(Code::BodyWithheld, message))
    }
}
