//! Chooses among the media types that an operation takes or gives.

use serde_json::Value;

use super::context::Context;
use crate::{
    formats::{
        lenient::{entries, list, word},
        wire::{self, literal},
    },
    model::Row,
};

pub const JSON: &str = "application/json";
pub const MULTIPART: &str = "multipart/form-data";
/// No list of types or responses is searched further, since many operations may share one.
const MOST_SEARCHED: usize = 32;
const LONGEST_TYPE: usize = 255;

/// JSON if it is offered, then a form, then the first.
pub fn preferred<'a>(offered: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    offered
        .take(MOST_SEARCHED)
        .filter(|media| is_plausible(media))
        .min_by_key(|media| rank(media))
}

pub fn is_plausible(media: &str) -> bool {
    media.len() <= LONGEST_TYPE
}

fn rank(media: &str) -> u8 {
    match wire::essence(media).as_str() {
        JSON => 0,
        essence if wire::is_json(essence) && !essence.contains('*') => 1,
        wire::FORM | MULTIPART => 2,
        _ => 3,
    }
}

/// The types in one of OpenAPI 3's `content` objects.
pub fn of_content(content: &Value) -> impl Iterator<Item = &str> {
    entries(content).map(|(media, _)| media.as_str())
}

/// The types in Swagger 2's `consumes` or `produces`. An operation's list replaces the document's.
pub fn listed<'a>(key: &str, operation: &'a Value, doc: &'a Value) -> Vec<&'a str> {
    let types = operation.get(key).unwrap_or(&doc[key]);
    list(types).iter().take(MOST_SEARCHED).map(word).collect()
}

pub fn accept_header<'a>(operation: &'a Value, context: &Context<'a>) -> Option<Row> {
    // A response is not imported, so a broken reference to one needs no warning.
    let response = context.follow_quietly(first_success(operation).unwrap_or(&Value::Null));
    let produced = listed("produces", operation, context.doc);

    let media = preferred(of_content(&response["content"]).chain(produced))?;
    if media == "*/*" {
        return None;
    }
    Some(Row::new("Accept", literal(media)))
}

fn first_success(operation: &Value) -> Option<&Value> {
    let mut responses = entries(&operation["responses"]).take(MOST_SEARCHED);
    let (_, response) = responses.find(|(status, _)| status.starts_with('2'))?;
    Some(response)
}
