//! Reads values out of a response.

use serde_json::Value;

use super::{outputs::NewOutput, response::Response};
use crate::model::{
    Capture, Code, Notice, OutputKind, Source, json_path, limits, now, pattern, seconds,
};

/// The value at `expr`. Several JSON matches make an array. An error finishes the sentence "It found nothing:".
pub(super) fn extract(from: Source, expr: &str, response: &Response) -> Result<Value, String> {
    match from {
        Source::Status => Ok(response.status.into()),
        Source::Body => Ok(response.text().into()),
        Source::DurationMs => Ok(response.duration_ms().into()),
        Source::Header => Ok(response
            .header(expr.trim())
            .ok_or("the response has no such header")?
            .into()),
        Source::Regex => {
            let text = response.text();
            let groups = pattern(expr)
                .map_err(|error| error.to_string())?
                .captures(&text)
                .ok_or("the pattern does not match the body")?;
            let group = groups
                .get(usize::from(groups.len() > 1))
                .ok_or("the pattern's first group took no part")?;
            Ok(group.as_str().into())
        }
        Source::Json => match json_path(expr)
            .map_err(|error| error.to_string())?
            .query(response.json().ok_or("the body is not JSON")?)
            .all()[..]
        {
            [] => Err("nothing in the body is at that path".into()),
            [one] => Ok(one.clone()),
            ref many => Ok(many.iter().copied().cloned().collect()),
        },
    }
}

/// A string as it is, and anything else as JSON with its digits intact.
pub(super) fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

pub(super) fn capture(
    capture: &Capture,
    response: &Response,
    warnings: &mut Vec<Notice>,
) -> Option<NewOutput> {
    let name = &capture.name;
    let mut warn =
        |message| warnings.push(Notice::new(Code::CaptureFailed, message).naming([name]));
    let text = match extract(capture.from, &capture.expr, response) {
        Ok(Value::Null) => Err("the value is null".into()),
        Ok(value) => Some(as_text(value))
            .filter(|text| text.len() <= limits::VALUE)
            .ok_or("the value is over 1 MiB".into()),
        Err(cause) => Err(cause),
    };
    let text = text
        .map_err(|cause| warn(format!("The capture `{name}` saved nothing: {cause}.")))
        .ok()?;
    let lifetime =
        capture.expires_in.as_ref().and_then(|given| match given.as_str().filter(|it| it.starts_with('$')) {
            None => seconds(given),
            Some(path) => extract(Source::Json, path, response).ok().as_ref().and_then(seconds).or_else(|| {
                warn(format!("The output `{name}` does not expire: `expiresIn` found no number of seconds."));
                None
            }),
        });
    let expires_at = lifetime.map(|lifetime| now() + lifetime);
    Some(NewOutput {
        secret: capture.secret,
        expires_at,
        ..NewOutput::new(OutputKind::Value, name.clone(), text.into())
    })
}
