//! One capture or assertion as a pure computation on a response.

use std::{borrow::Cow, time::Instant};

use serde::{Deserialize, Serialize};

use super::{
    assertions::Judgement,
    capture::{Captured, Extraction},
    extract::extract,
    fit::FitQuestion,
    subject::Subject,
};
use crate::{
    engine::workers::{COMPUTING, WorkerError},
    model::{Op, Source, json_path},
};

/// The bytes that the answers about one response may take together. A failure quotes what it found.
const ANSWER_BYTES: usize = 32 << 20;
const TOO_LONG_TO_QUOTE: &str = "It failed, and what it found is too long to quote.";
const NOT_REACHED: &str = "was not reached, because those before it took too much time or memory";
const TOO_MUCH_CAPTURED: &str = "the captures of this response are too large together";

const DOES_NOT_FIT: &str = "does not fit its schema";
const TOO_MUCH_SELECTED: &str = "what it matches is too large";

#[derive(Serialize, Deserialize)]
pub enum Question<'a> {
    Capture(Extraction<'a>),
    Assertion(Judgement<'a>),
    /// It reads no response.
    Fit(Cow<'a, FitQuestion>),
    /// The matches of a JSONPath in the body, as JSON.
    Select(Cow<'a, str>),
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Answer {
    Captured(Captured),
    Selected(String),
    Passed,
    /// For an assertion this is a sentence. For a capture it is the end of one.
    Failed(String),
    /// It finishes a sentence such as "The assertion …".
    Unanswered(String),
}

impl From<&WorkerError> for Answer {
    fn from(error: &WorkerError) -> Self {
        Self::Unanswered(error.to_string())
    }
}

impl Question<'_> {
    /// Whether it may take far more time or memory than reading the body once does.
    pub fn can_run_away(&self) -> bool {
        match self {
            Self::Capture(extraction) => {
                let lifetime_path = extraction.lifetime_path.as_deref();
                can_run_away(extraction.from, &extraction.expr)
                    || lifetime_path.is_some_and(json_path::can_run_away)
            }
            Self::Assertion(judgement) => {
                can_run_away(judgement.from, &judgement.expr)
                    || matches!(judgement.op, Op::Matches | Op::Schema)
            }
            Self::Fit(_) => true,
            Self::Select(path) => json_path::can_run_away(path),
        }
    }

    pub fn parses_the_body(&self) -> bool {
        match self {
            Self::Capture(extraction) => {
                extraction.from.is_document() || extraction.lifetime_path.is_some()
            }
            Self::Assertion(judgement) => {
                judgement.from.is_document() || judgement.op == Op::Schema
            }
            Self::Fit(_) => false,
            Self::Select(_) => true,
        }
    }

    fn answer(&self, subject: &Subject) -> Answer {
        match self {
            Self::Capture(extraction) => match extraction.read(subject) {
                Ok(captured) => Answer::Captured(captured),
                Err(cause) => Answer::Failed(cause.to_string()),
            },
            Self::Assertion(judgement) => match judgement.judge(subject) {
                Ok(()) => Answer::Passed,
                Err(failure) => Answer::Failed(failure.to_string()),
            },
            Self::Fit(question) => match question.judge() {
                Ok(()) => Answer::Passed,
                Err(cause) => Answer::Failed(cause),
            },
            Self::Select(path) => match extract(Source::Json, path, subject) {
                Ok(found) => Answer::Selected(found.to_string()),
                Err(cause) => Answer::Failed(cause.to_string()),
            },
        }
    }

    fn answer_that_is_too_long(&self) -> Answer {
        let message = match self {
            Self::Capture(_) => TOO_MUCH_CAPTURED,
            Self::Assertion(_) => TOO_LONG_TO_QUOTE,
            Self::Fit(_) => DOES_NOT_FIT,
            Self::Select(_) => TOO_MUCH_SELECTED,
        };
        Answer::Failed(message.to_owned())
    }
}

/// A regular expression takes linear time, but with a factor that can be in the millions.
fn can_run_away(from: Source, expr: &str) -> bool {
    match from {
        Source::Regex | Source::Xml => true,
        Source::Json => json_path::can_run_away(expr),
        Source::Header | Source::Status | Source::Body | Source::DurationMs => false,
    }
}

impl Answer {
    pub fn not_reached() -> Self {
        Self::Unanswered(NOT_REACHED.to_owned())
    }

    fn size(&self) -> usize {
        match self {
            Self::Captured(captured) => captured.text.len(),
            Self::Selected(text) | Self::Failed(text) => text.len(),
            Self::Passed | Self::Unanswered(_) => 0,
        }
    }
}

/// Answers in order. Once the time is up, it begins no further question.
pub fn answer_all(questions: &[&Question], subject: &Subject) -> impl Iterator<Item = Answer> {
    let deadline = Instant::now() + COMPUTING;
    let mut bytes_left = ANSWER_BYTES;

    questions.iter().map(move |question| {
        if Instant::now() > deadline {
            return Answer::not_reached();
        }

        let answer = question.answer(subject);
        if answer.size() > bytes_left {
            return question.answer_that_is_too_long();
        }
        bytes_left -= answer.size();
        answer
    })
}
