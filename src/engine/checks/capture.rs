//! Saves values of a response as outputs.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    extract::{ExtractError, as_text, extract},
    question::{Answer, Question},
    subject::Subject,
};
use crate::{
    engine::{
        secrets::Secrecy,
        variables::{ExecutionVariables, NewValue},
    },
    model::{Capture, Code, Notice, Source, credentials, limits, now, seconds},
};

#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error(transparent)]
    NotFound(#[from] ExtractError),
    #[error("the value is null")]
    Null,
    #[error("the value is over {} MiB", limits::VALUE >> 20)]
    TooLarge,
}

/// What a capture reads from a response.
#[derive(Serialize, Deserialize)]
pub struct Extraction<'a> {
    pub from: Source,
    pub expr: Cow<'a, str>,
    /// A JSONPath to the seconds for which the value holds.
    pub lifetime_path: Option<Cow<'a, str>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Captured {
    pub text: String,
    /// What is at the `lifetime_path`, if that is a number of seconds.
    lifetime: Option<Value>,
}

pub fn question(capture: &Capture) -> Question<'_> {
    Question::Capture(Extraction {
        from: capture.from,
        expr: Cow::Borrowed(&capture.expr),
        lifetime_path: lifetime_path(capture).map(Cow::Borrowed),
    })
}

/// `expiresIn` is a number of seconds, or a JSONPath to one.
fn lifetime_path(capture: &Capture) -> Option<&str> {
    let text = capture.expires_in.as_ref()?.as_str()?;
    text.starts_with('$').then_some(text)
}

impl Extraction<'_> {
    pub fn read(&self, response: &Subject) -> Result<Captured, CaptureError> {
        let value = extract(self.from, &self.expr, response)?;
        if value.is_null() {
            return Err(CaptureError::Null);
        }
        let text = as_text(value);
        if text.len() > limits::VALUE {
            return Err(CaptureError::TooLarge);
        }

        let lifetime = match &self.lifetime_path {
            Some(path) => extract(Source::Json, path, response).ok(),
            None => None,
        };
        Ok(Captured {
            text,
            lifetime: lifetime.filter(|found| seconds(found).is_some()),
        })
    }
}

/// Takes the answer to each capture's [`question`]. Returns a warning for each thing that went
/// wrong.
pub fn save_captures(
    captures: &[Capture],
    answers: Vec<Answer>,
    variables: &mut ExecutionVariables,
) -> Vec<Notice> {
    let mut warnings = Vec::new();
    let mut values = Vec::new();
    for (capture, answer) in captures.iter().zip(answers) {
        let name = &capture.name;
        let mut warn =
            |message| warnings.push(Notice::new(Code::CaptureFailed, message).naming([name]));

        match answer {
            Answer::Captured(captured) => {
                let value = new_value(capture, captured);
                if capture.expires_in.is_some() && value.expires_at.is_none() {
                    warn(format!(
                        "The output `{name}` does not expire: `expiresIn` found no number of \
                         seconds."
                    ));
                }
                values.push(value);
            }
            Answer::Failed(cause) => warn(format!("The capture `{name}` saved nothing: {cause}.")),
            Answer::Unanswered(cause) => {
                warn(format!("The capture `{name}` saved nothing: it {cause}."));
            }
            Answer::Passed | Answer::Selected(_) => {}
        }
    }

    if !values.is_empty()
        && let Err(error) = variables.save_outputs(values)
    {
        warnings.push(Notice::new(Code::CaptureFailed, error.to_string()));
    }
    warnings
}

fn new_value(capture: &Capture, captured: Captured) -> NewValue {
    let given_seconds = match lifetime_path(capture) {
        Some(_) => &captured.lifetime,
        None => &capture.expires_in,
    };
    let lifetime = given_seconds.as_ref().and_then(seconds);

    NewValue {
        name: capture.name.clone(),
        value: captured.text.into(),
        secrecy: secrecy(capture),
        expires_at: lifetime.map(|lifetime| now() + lifetime),
        script_scope: None,
        is_json: false,
    }
}

pub fn may_be_secret(capture: &Capture, variables: &mut ExecutionVariables) -> bool {
    let name = &capture.name;
    if secrecy(capture).is_secret() || credentials::looks_like_credential(name) {
        return true;
    }
    let shadowed = variables.resolve_names(vec![name.clone()], |resolver, _| {
        resolver.shadowed_secrecy(name)
    });
    shadowed.is_secret()
}

fn secrecy(capture: &Capture) -> Secrecy {
    if capture.secret_by_name {
        Secrecy::ByName
    } else {
        Secrecy::marked_if(capture.secret)
    }
}
