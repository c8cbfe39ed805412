//! Turns a part of a response into an output.

use serde_json::Value;

use super::{
    extract::{as_text, extract},
    outputs::NewOutput,
    response::Response,
};
use crate::model::{Capture, Code, Notice, OutputKind, Source, limits, now, seconds};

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
        Err(cause) => Err(cause.to_string()),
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
