//! Makes an operation's example body.

mod forms;

use serde_json::Value;

use super::{
    context::Context,
    example, input_schema,
    media::{self, JSON},
    parameters::location,
};
use crate::{
    formats::{
        lenient::text,
        reading::Reading,
        wire::{self, literal},
    },
    model::{Body, Result},
};

/// A type that starts with one of these is sent from a file.
const BINARY_TYPES: [&str; 6] = [
    "application/octet-stream",
    "application/pdf",
    "application/zip",
    "image/",
    "audio/",
    "video/",
];

/// Reads OpenAPI 3's `requestBody`.
pub fn from_request_body<'a>(operation: &'a Value, context: &mut Context<'a>) -> Result<Body> {
    let content = &context.follow(&operation["requestBody"])["content"];
    let Some(media) = media::preferred(media::of_content(content)) else {
        return Ok(Body::None {});
    };
    let body = of_type(media, &content[media], context)?;
    Ok(with_description(
        body,
        context.description(&operation["requestBody"]),
    ))
}

/// Reads Swagger 2's `body` or `formData` parameters.
pub fn from_parameters<'a>(
    operation: &'a Value,
    parameters: &[&'a Value],
    context: &mut Context<'a>,
) -> Result<Body> {
    let consumes = media::listed("consumes", operation, context.doc);
    let whole_body = parameters
        .iter()
        .find(|parameter| location(parameter) == "body");
    let Some(whole_body) = whole_body else {
        return forms::from_parameters(parameters, &consumes, context);
    };
    let media = media::preferred(consumes.into_iter()).unwrap_or(JSON);
    let body = of_type(media, whole_body, context)?;
    Ok(with_description(body, context.description(whole_body)))
}

/// A JSON body's description is that of its schema.
fn with_description(mut body: Body, description: &str) -> Body {
    if let Body::Json(json) = &mut body
        && let Some(schema) = &mut json.declared.schema
        && !description.is_empty()
    {
        schema["description"] = description.into();
    }
    body
}

/// `described` has the `schema`, and perhaps examples.
fn of_type<'a>(media: &str, described: &'a Value, context: &mut Context<'a>) -> Result<Body> {
    let schema = context.follow(&described["schema"]);
    let essence = wire::essence(media);
    let exact_media = Some(media).filter(|media| !media.contains('*'));

    let is_binary = BINARY_TYPES.iter().any(|start| essence.starts_with(start));
    if is_binary || (forms::is_file(schema) && !wire::is_json(media)) {
        return Ok(wire::file("", exact_media.map(literal).as_deref()));
    }

    let example = example::of(described, &described["schema"], context)?;
    let encodings = &described["encoding"];
    match &example {
        Value::Object(members) if essence == wire::FORM => {
            forms::url_encoded(members, schema, encodings, context)
        }
        Value::Object(members) if essence.starts_with("multipart/") => {
            forms::multipart(members, schema, encodings, context)
        }
        _ => {
            let mut body = text_body(&example, exact_media.unwrap_or(JSON), &mut context.reading)?;
            if let Body::Json(json) = &mut body {
                json.declared.input = true;
                json.declared.schema = input_schema::of(schema, context)?;
            }
            Ok(body)
        }
    }
}

fn text_body(example: &Value, media: &str, reading: &mut Reading) -> Result<Body> {
    let content = if wire::is_json(media) {
        json_text(example)
    } else if example.is_object() || example.is_array() {
        reading.warn("an example body is made only as JSON or as a form, so this one is empty.");
        String::new()
    } else {
        text(example)
    };
    reading.spend(content.len())?;
    Ok(wire::body(literal(&content), &[], &literal(media)))
}

fn json_text(example: &Value) -> String {
    match example {
        // Documents often give a JSON example as a string.
        Value::String(text) if text.trim_start().starts_with(['{', '[']) => text.clone(),
        Value::Null => "{}".into(),
        _ => format!("{example:#}"),
    }
}
