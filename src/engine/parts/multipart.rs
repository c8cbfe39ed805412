//! Writes a multipart body.

use super::{
    Payload, Uploads,
    body::{Chunk, expand_content_type, find_upload},
};
use crate::{
    engine::variables::{Escape, Expansion, Resolved},
    model::{Code, Notice, Part, Upload, limits},
};

pub fn expand_multipart(parts: &[Part], uploads: &Uploads, expansion: &mut Expansion) -> Payload {
    let boundary = format!("hushpost-{}", hex::encode(rand::random::<[u8; 12]>()));
    let mut chunks = Vec::new();
    let mut text = Resolved::default();
    let mut file_bytes = 0;

    for part in parts.iter().filter(|part| part.is_live()) {
        let mut upload = None;
        if part.is_file() {
            upload = find_upload(part.file_id, part.file_name.as_deref(), uploads, expansion);
        }
        text.push_str(&format!("--{boundary}\r\n"));
        write_part_headers(part, upload, &mut text, expansion);

        if let Some(upload) = upload {
            file_bytes += upload.size as usize;
            chunks.push(Chunk::Text(std::mem::take(&mut text)));
            chunks.push(Chunk::File(upload.clone()));
        } else if !part.is_file() {
            text.push(&expansion.part_value(part));
        }
        text.push_str("\r\n");
    }
    text.push_str(&format!("--{boundary}--\r\n"));
    chunks.push(Chunk::Text(text));

    if file_bytes > limits::IMPORT {
        let message = format!(
            "The body's files are over {} MiB together.",
            limits::IMPORT >> 20
        );
        expansion
            .findings
            .fail(Notice::new(Code::ExpansionTooLarge, message));
    }
    Payload {
        chunks,
        content_type: Some("multipart/form-data".into()),
        boundary: Some(boundary),
    }
}

fn write_part_headers(
    part: &Part,
    upload: Option<&Upload>,
    text: &mut Resolved,
    expansion: &mut Expansion,
) {
    text.push_str("Content-Disposition: form-data; name=\"");
    text.push_escaped(&expansion.text(&part.name), Escape::PartName);
    if let Some(name) = file_name_of(part.file_name.as_deref(), upload) {
        text.push_str("\"; filename=\"");
        text.push_escaped(&expansion.text(name), Escape::PartName);
    }
    text.push_str("\"\r\n");

    if let Some(content_type) = expand_content_type(part.content_type.as_deref(), upload, expansion)
    {
        text.push_str("Content-Type: ");
        text.push(&content_type);
        text.push_str("\r\n");
    }
    text.push_str("\r\n");
}

/// The typed name of a file, or else its upload's, without any folders.
pub fn file_name_of<'a>(typed: Option<&'a str>, upload: Option<&'a Upload>) -> Option<&'a str> {
    let path = typed.or(upload.map(|upload| upload.name.as_str()))?;
    path.rsplit(['/', '\\']).next()
}
