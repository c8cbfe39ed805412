//! Spares an agent a long body: it gets what a JSONPath matches, or an outline to write one from.

use serde::Serialize;
use serde_json::{Value, json};

use super::fit;
use crate::{
    load,
    model::{Error, Execution, JsonSize, Result, json_path},
    service::{App, sending::history},
};

const OUTLINE_DEPTH: usize = 4;
const OUTLINE_MEMBERS: usize = 200;

/// What a result says about a body beside showing it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BodyNotes {
    /// Why `select` was not applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    select_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    body_outline: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<&'static str>,
}

/// For before anything is sent.
pub fn check_select(select: Option<&str>) -> Result<()> {
    match select.map(json_path::parse) {
        Some(Err(error)) => Err(Error::Invalid(format!("`select` is wrong: {error}."))),
        _ => Ok(()),
    }
}

/// The execution is redacted already, so no match can tell anything of a secret.
pub async fn narrow(app: &App, execution: &mut Execution, select: Option<&str>) -> BodyNotes {
    let mut notes = BodyNotes::default();
    let Some(response) = &mut execution.response else {
        return notes;
    };
    let Some(body) = &mut response.body else {
        return notes;
    };

    if let Some(path) = select {
        match history::select(app, path, body).await {
            Ok(found) => {
                *body = found;
                response.messages = None;
            }
            Err(cause) => notes.select_error = Some(format!("`select` found nothing: {cause}.")),
        }
    }

    if body.len() > fit::TEXT_BYTES {
        let _memory = load::wait_for_memory(JsonSize::of(body.as_bytes()).parsed_bytes()).await;
        notes.body_outline = load::compute_on(body.len(), || outline_of(body));
        notes.advice = notes.body_outline.as_ref().map(
            |_| "The body is long. Call get_execution with `select` for the part that you need.",
        );
    }
    notes
}

fn outline_of(body: &str) -> Option<Value> {
    let document = serde_json::from_str(body).ok()?;
    let mut members_left = OUTLINE_MEMBERS;
    Some(outline(&document, OUTLINE_DEPTH, &mut members_left))
}

/// The names and kinds in a value. A list is its length and its first item.
fn outline(value: &Value, depth: usize, members_left: &mut usize) -> Value {
    match value {
        Value::Null => "null".into(),
        Value::Bool(_) => "boolean".into(),
        Value::Number(_) => "number".into(),
        Value::String(_) => "string".into(),
        Value::Array(items) => {
            let length = format!("{} items", items.len());
            match items.first().filter(|_| depth > 0) {
                Some(first) => json!([length, outline(first, depth - 1, members_left)]),
                None => json!([length]),
            }
        }
        Value::Object(members) if depth == 0 || *members_left == 0 => {
            format!("object of {} members", members.len()).into()
        }
        Value::Object(members) => {
            let shown = members.len().min(*members_left);
            *members_left -= shown;
            let outlined = members
                .iter()
                .take(shown)
                .map(|(name, member)| (name.clone(), outline(member, depth - 1, members_left)));
            outlined.collect()
        }
    }
}
