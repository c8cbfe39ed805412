//! Example bodies that are made of fields.

use std::slice;

use serde_json::{Map, Value};

use crate::{
    formats::{
        lenient::{list, text},
        openapi::{
            context::Context,
            inputs::Field,
            media::{self, JSON, MULTIPART},
            parameters,
            style::{self, Style},
        },
        wire::{self, literal},
    },
    model::{Body, Part, Result, Row},
};

/// About what a part takes in memory beside its name and value.
const PART_OVERHEAD: usize = 500;

/// Whether a schema describes a file, or a list of files.
pub fn is_file(schema: &Value) -> bool {
    is_one_file(schema) || is_one_file(&schema["items"])
}

fn is_one_file(schema: &Value) -> bool {
    schema["format"] == "binary"
        || schema["type"] == "file"
        || schema["contentMediaType"] == "application/octet-stream"
}

/// Reads Swagger 2's `formData` parameters. `consumes` lists the types that the operation takes.
pub fn from_parameters<'a>(
    given: &[&'a Value],
    consumes: &[&str],
    context: &mut Context<'a>,
) -> Result<Body> {
    let mut rows = Vec::new();
    let mut parts = Vec::new();
    for parameter in given {
        for row in parameters::rows(parameter, context)? {
            parts.push(part(row.clone(), parameter));
            rows.push(row);
        }
    }

    let takes = |media| consumes.iter().any(|taken| taken.starts_with(media));
    let has_file = parts.iter().any(|part| part.file_name.is_some());
    if has_file || (takes(MULTIPART) && !takes(wire::FORM)) {
        Ok(Body::Multipart { fields: parts })
    } else {
        Ok(Body::Form { fields: rows })
    }
}

/// `encodings` says, by name, how each member is written.
pub fn url_encoded<'a>(
    members: &Map<String, Value>,
    schema: &'a Value,
    encodings: &Value,
    context: &mut Context<'a>,
) -> Result<Body> {
    let mut fields = Vec::new();
    for (name, value) in members {
        let style = Style::read(&encodings[name], "formData", context);
        let mut rows = style.rows(name, value, &mut context.reading)?;
        field_of(schema, name).declare(&mut rows, &style, context)?;
        describe(&mut rows, &schema["properties"][name], context)?;
        fields.extend(rows);
    }
    Ok(Body::Form { fields })
}

/// A member that is an array gives a part for each item.
pub fn multipart<'a>(
    members: &Map<String, Value>,
    schema: &'a Value,
    encodings: &Value,
    context: &mut Context<'a>,
) -> Result<Body> {
    let mut fields = Vec::new();
    for (name, value) in members {
        let property = context.follow(&schema["properties"][name]);
        let content_type = part_type(&encodings[name], value).map(literal);
        let items = match value {
            Value::Array(items) => items.as_slice(),
            single => slice::from_ref(single),
        };

        let size = (PART_OVERHEAD + name.len()).saturating_mul(items.len());
        context.reading.spend(size)?;
        let mut rows: Vec<_> = items
            .iter()
            .map(|item| style::row(name, &text(item)))
            .collect();
        field_of(schema, name).declare(&mut rows, &Style::OF_PARTS, context)?;
        describe(&mut rows, &schema["properties"][name], context)?;
        for row in rows {
            let mut part = part(row, property);
            part.content_type = content_type.clone();
            fields.push(part);
        }
    }
    Ok(Body::Multipart { fields })
}

/// The first of a field's rows has its description.
fn describe<'a>(rows: &mut [Row], property: &'a Value, context: &mut Context<'a>) -> Result<()> {
    if let Some(first) = rows.first_mut() {
        first.description = context.description(property).to_owned();
        context.reading.spend(first.description.len())?;
    }
    Ok(())
}

fn field_of<'n, 'a>(form_schema: &'a Value, name: &'n str) -> Field<'n, 'a> {
    Field {
        name,
        schema: &form_schema["properties"][name],
        is_required: list(&form_schema["required"])
            .iter()
            .any(|required| required == name),
    }
}

/// The stated type counts only if it is one type, and not a list or a wildcard.
fn part_type<'a>(encoding: &'a Value, value: &Value) -> Option<&'a str> {
    if let Some(stated) = encoding["contentType"].as_str()
        && media::is_plausible(stated)
        && !stated.contains(['*', ','])
    {
        return Some(stated);
    }
    value.is_object().then_some(JSON)
}

/// A part whose schema is a file's has no value, and waits for an upload.
fn part(row: Row, schema: &Value) -> Part {
    let mut part = Part {
        name: row.name,
        enabled: row.enabled,
        description: row.description,
        ..Part::default()
    };
    if is_file(schema) {
        part.file_name = Some(String::new());
    } else {
        part.value = row.value;
        part.declared = row.declared;
    }
    part
}
