//! A recorded body, which an archive may hold as text, as fields, or not at all.

use serde_json::Value;

use super::{row, rows};
use crate::{
    formats::{
        lenient::{first_text, list, text, word},
        reading::Reading,
        wire::{self, literal},
    },
    model::{Body, Part, Row},
};

pub fn read(recorded: &Value, headers: &[Row], reading: &mut Reading) -> Body {
    let data = &recorded["postData"];
    let media = literal(word(&data["mimeType"]));
    if data["encoding"] == "base64" {
        reading.warn(
            "its body is binary, and is left out. Upload it as a file, and choose it in the body.",
        );
        return wire::file("", Some(&media));
    }

    let content = text(&data["text"]);
    let params = list(&data["params"]);
    let sent_type = wire::header(headers, "Content-Type").unwrap_or(&media);
    if wire::essence(sent_type).starts_with("multipart/") {
        // Browsers leave a file's bytes out of the text.
        let only_has_fields = content.is_empty() && !params.is_empty();
        if only_has_fields || params.iter().any(is_file) {
            let fields = params.iter().map(|param| part(param, reading)).collect();
            return Body::Multipart { fields };
        }
        if content.contains("; filename=\"") {
            reading.warn("its body has a file part, whose content a recording may leave out.");
        }
    }

    if !content.is_empty() {
        return wire::body(literal(&content), headers, &media);
    }
    if !params.is_empty() {
        let fields = rows(&data["params"]);
        return Body::Form { fields };
    }
    if recorded["bodySize"].as_i64().is_some_and(|size| size > 0) {
        reading.warn("it had a body, which the recording does not hold.");
    }
    Body::None {}
}

fn is_file(param: &Value) -> bool {
    !word(&param["fileName"]).is_empty()
}

fn part(param: &Value, reading: &mut Reading) -> Part {
    let row = row(param);
    let mut part = Part {
        name: row.name,
        description: row.description,
        file_name: optional_text(&param["fileName"]),
        content_type: optional_text(&param["contentType"]),
        ..Part::default()
    };
    if part.file_name.is_some() {
        reading.warn("its body has a file part. Upload the file, and choose it there.");
    } else {
        part.value = row.value;
    }
    part
}

fn optional_text(field: &Value) -> Option<String> {
    first_text([field]).map(|text| literal(&text))
}
