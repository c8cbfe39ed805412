//! A request's body, and a WebSocket's messages.

use super::{
    context::Context,
    request,
    schema::{self, Choice, File, GraphqlBody, Message},
};
use crate::{
    formats::wire,
    model::{Body, Part, Result, SavedMessage, TextBody},
};

pub fn read(given: Option<schema::Body>, context: &mut Context) -> Result<Body> {
    let mut body = match given.unwrap_or(schema::Body::None) {
        schema::Body::None => Body::None {},
        schema::Body::Json(json) if json.data.is_empty() => Body::None {},
        schema::Body::Json(json) => Body::Json(text_body(json.data, None)),
        schema::Body::Text(text) => typed_text(text.data, "text/plain"),
        schema::Body::Xml(xml) => typed_text(xml.data, "application/xml"),
        schema::Body::Sparql(query) => typed_text(query.data, "application/sparql-query"),
        schema::Body::Graphql(given) => graphql(given),
        schema::Body::FormUrlencoded(form) => Body::Form {
            fields: request::rows(form.data),
        },
        schema::Body::MultipartForm(form) => multipart(form.data, context)?,
        schema::Body::File(files) => file(&files.data),
    };

    if !body.files_mut().is_empty() {
        context.warn_if_stored("its body names a file on disk. Upload it, and choose it there.");
    }
    Ok(body)
}

pub fn graphql(given: GraphqlBody) -> Body {
    let variables = match given.variables.trim() {
        "" => "{}".into(),
        _ => given.variables.into(),
    };
    Body::Graphql {
        query: given.query,
        variables,
    }
}

/// If no message is selected, all are sent.
pub fn messages(given: Choice<Message>) -> Vec<SavedMessage> {
    let variants = match given {
        Choice::Only(message) => return vec![SavedMessage::new(message.data)],
        Choice::Variants(variants) => variants,
    };

    let has_selection = variants.iter().any(|variant| variant.selected.is_set());
    let mut messages = Vec::new();
    for variant in variants {
        messages.push(SavedMessage {
            text: variant.value.data,
            enabled: variant.selected.is_set() || !has_selection,
        });
    }
    messages
}

fn typed_text(text: String, content_type: &str) -> Body {
    Body::Text(text_body(text, Some(content_type.to_owned())))
}

/// Bruno escapes no value that it fills in.
fn text_body(text: String, content_type: Option<String>) -> TextBody {
    TextBody {
        paste: true,
        ..TextBody::new(text, content_type)
    }
}

fn multipart(given: Vec<schema::Part>, context: &mut Context) -> Result<Body> {
    let mut fields = Vec::new();
    for field in given {
        let bytes_of_each = size_of::<Part>() + field.name.len() + field.content_type.len();
        context
            .reading
            .spend(bytes_of_each.saturating_mul(field.value.as_slice().len()))?;
        fields.extend(parts(field));
    }
    Ok(Body::Multipart { fields })
}

/// A field with several files is a part for each.
fn parts(given: schema::Part) -> Vec<Part> {
    let empty = Part {
        name: given.name,
        enabled: !given.disabled.is_set(),
        content_type: Some(given.content_type).filter(|media| !media.is_empty()),
        ..Part::default()
    };

    let mut parts = Vec::new();
    if given.kind == "file" {
        for path in given.value.as_slice() {
            let file_name = Some(path.clone());
            parts.push(Part {
                file_name,
                ..empty.clone()
            });
        }
    } else {
        let value = given.value.as_slice().concat();
        parts.push(Part { value, ..empty });
    }

    if let Some(first) = parts.first_mut() {
        first.description = given.description.into_text();
    }
    parts
}

fn file(files: &[File]) -> Body {
    let Some(file) = files.iter().find(|file| file.selected.is_set()) else {
        return Body::None {};
    };
    let content_type = Some(file.content_type.as_str()).filter(|media| !media.is_empty());
    wire::file(&file.file_path, content_type)
}
