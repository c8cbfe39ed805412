//! Saves values of a response as outputs.

use chrono::Duration;
use serde_json::Value;

use super::extract::{ExtractError, as_text, extract};
use crate::{
    engine::{
        http::Response,
        secrets::Secrecy,
        variables::{ExecutionVariables, NewValue},
    },
    model::{Capture, Code, Notice, Source, limits, now, seconds},
};

#[derive(Debug, thiserror::Error)]
enum CaptureError {
    #[error(transparent)]
    NotFound(#[from] ExtractError),
    #[error("the value is null")]
    Null,
    #[error("the value is over {} MiB", limits::VALUE >> 20)]
    TooLarge,
}

/// Returns a warning for each thing that went wrong.
pub fn save_captures(
    captures: &[Capture],
    response: &Response,
    variables: &mut ExecutionVariables,
) -> Vec<Notice> {
    let mut warnings = Vec::new();
    let mut values = Vec::new();
    for capture in captures {
        let name = &capture.name;
        let mut warn =
            |message| warnings.push(Notice::new(Code::CaptureFailed, message).naming([name]));

        let text = match captured_text(capture, response) {
            Ok(text) => text,
            Err(cause) => {
                warn(format!("The capture `{name}` saved nothing: {cause}."));
                continue;
            }
        };
        let lifetime = capture
            .expires_in
            .as_ref()
            .and_then(|given| lifetime(given, response));
        if capture.expires_in.is_some() && lifetime.is_none() {
            warn(format!(
                "The output `{name}` does not expire: `expiresIn` found no number of seconds."
            ));
        }
        values.push(NewValue {
            name: name.clone(),
            value: text.into(),
            secrecy: secrecy(capture),
            expires_at: lifetime.map(|lifetime| now() + lifetime),
            script_scope: None,
        });
    }

    if !values.is_empty()
        && let Err(error) = variables.save_outputs(values)
    {
        warnings.push(Notice::new(Code::CaptureFailed, error.to_string()));
    }
    warnings
}

fn captured_text(capture: &Capture, response: &Response) -> Result<String, CaptureError> {
    let value = extract(capture.from, &capture.expr, response)?;
    if value.is_null() {
        return Err(CaptureError::Null);
    }
    let text = as_text(value);
    if text.len() > limits::VALUE {
        return Err(CaptureError::TooLarge);
    }
    Ok(text)
}

/// `given` is a number of seconds, or a JSONPath to one.
fn lifetime(given: &Value, response: &Response) -> Option<Duration> {
    match given {
        Value::String(path) if path.starts_with('$') => {
            seconds(&extract(Source::Json, path, response).ok()?)
        }
        number => seconds(number),
    }
}

fn secrecy(capture: &Capture) -> Secrecy {
    if capture.secret_by_name {
        Secrecy::ByName
    } else {
        Secrecy::marked_if(capture.secret)
    }
}
