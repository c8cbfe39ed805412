//! A request's body with its values filled in.

use std::collections::HashMap;

use bytes::Bytes;

use super::{
    Field,
    json_text::{expand_graphql, expand_json_body},
    multipart::expand_multipart,
    url_text::Pairs,
};
use crate::{
    engine::{
        http::wiped_bytes,
        redact::View,
        variables::{Context, Expansion, Place, PlainValues, Resolved},
    },
    model::{Body, Code, FileBody, Notice, Row, TextBody, Upload, Uuid},
};

const JSON: &str = "application/json";
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";
const FORM: &str = "application/x-www-form-urlencoded";

/// The files that requests can send, by id.
pub type Uploads = HashMap<Uuid, Upload>;

pub struct Payload {
    pub(super) chunks: Vec<Chunk>,
    pub content_type: Option<Resolved>,
    /// For a multipart body.
    pub(super) boundary: Option<String>,
}

pub(super) enum Chunk {
    Text(Resolved),
    File(Upload),
}

impl Payload {
    pub fn expand(body: &Body, uploads: &Uploads, expansion: &mut Expansion) -> Option<Self> {
        expansion.enter(Place::Body);
        let payload = match body {
            Body::None {} => return None,
            _ if is_turned_off(body) => return None,
            Body::Json(typed) => {
                let text = if typed.literal {
                    typed.text.as_str().into()
                } else {
                    expand_json_body(&typed.text, plain_values(typed), expansion).text
                };
                Self::of_text(
                    text,
                    typed.content_type.as_deref().unwrap_or(JSON),
                    expansion,
                )
            }
            Body::Text(typed) => {
                let text = if typed.literal {
                    typed.text.as_str().into()
                } else {
                    expansion
                        .body_text(&typed.text, Context::Raw, plain_values(typed))
                        .text
                };
                Self::of_text(
                    text,
                    typed.content_type.as_deref().unwrap_or(PLAIN_TEXT),
                    expansion,
                )
            }
            Body::Graphql { query, variables } => {
                Self::of_text(expand_graphql(query, variables, expansion), JSON, expansion)
            }
            Body::Form { fields } => Self::of_text(expand_form(fields, expansion), FORM, expansion),
            Body::Multipart { fields } => expand_multipart(fields, uploads, expansion),
            Body::File(file) => Self::of_file(file, uploads, expansion),
        };
        Some(payload)
    }

    fn of_text(text: Resolved, content_type: &str, expansion: &mut Expansion) -> Self {
        Self {
            chunks: vec![Chunk::Text(text)],
            content_type: expand_content_type(Some(content_type), None, expansion),
            boundary: None,
        }
    }

    fn of_file(file: &FileBody, uploads: &Uploads, expansion: &mut Expansion) -> Self {
        let upload = find_upload(file.file_id, file.file_name.as_deref(), uploads, expansion);
        Self {
            chunks: upload.cloned().map(Chunk::File).into_iter().collect(),
            content_type: expand_content_type(file.content_type.as_deref(), upload, expansion),
            boundary: None,
        }
    }

    /// Gives a multipart type its boundary, in place of any that was typed.
    pub fn add_boundary(&self, content_type: &mut Resolved) {
        let Some(boundary) = &self.boundary else {
            return;
        };
        let lowercase = content_type.expose().to_ascii_lowercase();
        if !lowercase.starts_with("multipart/") {
            return;
        }
        let before_boundary = lowercase.split("boundary=").next().unwrap_or_default();
        let kept = before_boundary.trim_end_matches([';', ' ']);
        *content_type = content_type.slice(0..kept.len());
        content_type.push_str(&format!("; boundary={boundary}"));
    }

    pub fn texts(&self) -> impl Iterator<Item = &Resolved> {
        self.chunks.iter().filter_map(|chunk| match chunk {
            Chunk::Text(text) => Some(text),
            Chunk::File(_) => None,
        })
    }

    /// A file shows as its name and size.
    pub fn masked(&self, view: View) -> String {
        let shown = self.chunks.iter().map(|chunk| match chunk {
            Chunk::Text(text) => text.masked(view),
            Chunk::File(upload) => format!("<file {}, {} bytes>", upload.name, upload.size),
        });
        shown.collect()
    }

    pub fn to_wire(&self) -> Bytes {
        let slices: Vec<&[u8]> = self
            .chunks
            .iter()
            .map(|chunk| match chunk {
                Chunk::Text(text) => text.expose().as_bytes(),
                Chunk::File(upload) => &upload.content,
            })
            .collect();
        wiped_bytes(slices.concat())
    }
}

fn plain_values(body: &TextBody) -> PlainValues {
    if body.paste {
        PlainValues::Pasted
    } else {
        PlainValues::Escaped
    }
}

/// A form that has rows, all of which are off.
fn is_turned_off(body: &Body) -> bool {
    match body {
        Body::Form { fields } => !fields.is_empty() && fields.iter().all(|row| !row.enabled),
        Body::Multipart { fields } => !fields.is_empty() && fields.iter().all(|part| !part.enabled),
        _ => false,
    }
}

fn expand_form(rows: &[Row], expansion: &mut Expansion) -> Resolved {
    let mut form = Resolved::default();
    for row in rows.iter().filter(|row| row.is_live()) {
        Pairs::Form.write_row(row, &mut form, expansion);
    }
    form
}

/// Reports an upload that is not there.
pub(super) fn find_upload<'u>(
    id: Option<Uuid>,
    typed_name: Option<&str>,
    uploads: &'u Uploads,
    expansion: &mut Expansion,
) -> Option<&'u Upload> {
    let upload = id.and_then(|id| uploads.get(&id));
    if upload.is_none() {
        let file = match typed_name {
            None | Some("") => "A file".to_owned(),
            Some(name) => format!("The file {name}"),
        };
        let message = format!("{file} of the body is missing. Upload it, and choose it there.");
        expansion
            .findings
            .fail(Notice::new(Code::MissingFile, message));
    }
    upload
}

/// The typed type, or else the upload's own. An empty typed one sends no header.
pub(super) fn expand_content_type(
    typed: Option<&str>,
    upload: Option<&Upload>,
    expansion: &mut Expansion,
) -> Option<Resolved> {
    match typed {
        Some("") => None,
        Some(typed) => Some(Field::expand("Content-Type", typed, expansion).value),
        None => Some(upload?.content_type.as_str().into()),
    }
}
