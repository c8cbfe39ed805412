//! A multipart body, which Postman calls form data.

use serde_json::Value;

use super::{context::ItemContext, rows};
use crate::{
    formats::{draft::quotable, lenient::word},
    model::{Body, Part},
};

/// One row may name several files. Its name and description are repeated for each, so without a
/// limit a short collection could ask for much memory.
const MAX_FILES_IN_A_ROW: usize = 100;

pub fn read(content: &Value, context: &mut ItemContext) -> Body {
    let mut fields = Vec::new();

    for entry in rows::one_or_many(content) {
        let row = rows::row(entry);
        let is_blank = rows::is_blank(&row);
        let content_type = word(&entry["contentType"]);
        let mut part = Part {
            name: row.name,
            enabled: row.enabled,
            description: row.description,
            content_type: (!content_type.is_empty()).then(|| content_type.to_owned()),
            ..Part::default()
        };

        if entry["type"] == "file" {
            fields.extend(file_parts(part, &entry["src"], context));
        } else if !is_blank {
            part.value = row.value;
            fields.push(part);
        }
    }

    Body::Multipart { fields }
}

/// A copy of `part` for each path in `source`, which is one path or a list.
fn file_parts(part: Part, source: &Value, context: &mut ItemContext) -> Vec<Part> {
    let paths = match source {
        Value::Array(paths) => paths.as_slice(),
        _ => std::slice::from_ref(source),
    };
    if paths.len() > MAX_FILES_IN_A_ROW {
        context.warn(format!(
            "the files of a part after the first {MAX_FILES_IN_A_ROW} are left out."
        ));
    }
    let name = quotable(&part.name);
    context.warn_if_stored(format!("the part `{name}` needs its file to be uploaded."));

    let mut parts = Vec::new();
    for path in paths.iter().take(MAX_FILES_IN_A_ROW).map(word) {
        if !path.is_empty() {
            parts.push(Part {
                file_name: Some(path.to_owned()),
                ..part.clone()
            });
        }
    }

    // Postman skips a part whose file was never chosen.
    if parts.is_empty() {
        parts.push(Part {
            file_name: Some(String::new()),
            enabled: false,
            ..part
        });
    }
    parts
}
