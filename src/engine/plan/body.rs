//! Expands a body. JSON is never parsed and printed again, so its digits, order and spacing arrive as typed.

use std::{borrow::Cow, collections::HashMap};

use bytes::Bytes;
use serde_json::Value;
use zeroize::Zeroizing;

use super::{headers::Field, url::write_row};
use crate::{
    engine::resolve::{Context, Escape, Expansion, Resolved, View},
    model::{Body, Code, Notice, Part, TextBody, Upload, Uuid, limits},
};

type Uploads = HashMap<Uuid, Upload>;

#[derive(Default)]
pub(super) struct Payload {
    /// Text, each followed by any file that comes after it.
    segments: Vec<(Resolved, Option<Upload>)>,
    pub content_type: Option<Resolved>,
    boundary: Option<String>,
}

impl Payload {
    pub fn expand(body: &Body, uploads: &Uploads, expansion: &mut Expansion) -> Option<Self> {
        expansion.place = "body";
        let (text, content_type) = match body {
            Body::None {} => return None,
            Body::Json(TextBody { text, content_type }) => (
                json(text, expansion),
                content_type.as_deref().unwrap_or("application/json"),
            ),
            Body::Text(TextBody { text, content_type }) => (
                expansion.text(text),
                content_type
                    .as_deref()
                    .unwrap_or("text/plain; charset=utf-8"),
            ),
            Body::Graphql { query, variables } => {
                (graphql(query, variables, expansion), "application/json")
            }
            Body::Form { fields } => {
                let mut text = Resolved::default();
                for row in fields.iter().filter(|row| row.is_live()) {
                    write_row(row, &mut text, Escape::None, expansion);
                }
                (text, "application/x-www-form-urlencoded")
            }
            Body::Multipart { fields } => return Some(Self::multipart(fields, uploads, expansion)),
            Body::File(file) => {
                let upload = find(file.file_id, file.file_name.as_deref(), uploads, expansion);
                let content_type =
                    file_type(file.content_type.as_deref(), upload.as_ref(), expansion);
                return Some(Self {
                    segments: vec![(Resolved::default(), upload)],
                    content_type,
                    boundary: None,
                });
            }
        };
        Some(Self {
            segments: vec![(text, None)],
            content_type: media_type(content_type, expansion),
            boundary: None,
        })
    }

    fn multipart(parts: &[Part], uploads: &Uploads, expansion: &mut Expansion) -> Self {
        let boundary = format!("hushpost-{}", hex::encode(rand::random::<[u8; 12]>()));
        let (mut segments, mut text) = (Vec::new(), Resolved::default());
        for part in parts.iter().filter(|part| part.is_live()) {
            text.push_str(&format!(
                "--{boundary}\r\nContent-Disposition: form-data; name=\""
            ));
            text.push_escaped(&expansion.text(&part.name), Escape::PartName);
            let upload = part
                .is_file()
                .then(|| find(part.file_id, part.file_name.as_deref(), uploads, expansion))
                .flatten();
            if let Some(path) = part
                .file_name
                .as_ref()
                .or(upload.as_ref().map(|upload| &upload.name))
            {
                text.push_str("\"; filename=\"");
                text.push_escaped(
                    &expansion.text(path.rsplit(['/', '\\']).next().unwrap_or(path)),
                    Escape::PartName,
                );
            }
            text.push_str("\"\r\n");
            if let Some(media) = file_type(part.content_type.as_deref(), upload.as_ref(), expansion)
            {
                text.push_str("Content-Type: ");
                text.push(&media);
                text.push_str("\r\n");
            }
            text.push_str("\r\n");
            if part.is_file() {
                segments.push((std::mem::take(&mut text), upload));
            } else {
                text.push(&expansion.text(&part.value));
            }
            text.push_str("\r\n");
        }
        text.push_str(&format!("--{boundary}--\r\n"));
        segments.push((text, None));
        if segments
            .iter()
            .filter_map(|(_, upload)| Some(upload.as_ref()?.size as usize))
            .sum::<usize>()
            > limits::IMPORT
        {
            let message = format!(
                "The body's files are over {} MiB together.",
                limits::IMPORT >> 20
            );
            expansion
                .findings
                .fail(Notice::new(Code::ExpansionTooLarge, message));
        }
        Self {
            segments,
            content_type: Some("multipart/form-data".into()),
            boundary: Some(boundary),
        }
    }

    /// Gives a multipart type its boundary, in place of any that was typed.
    pub fn add_boundary(&self, content_type: &mut Resolved) {
        let lower = content_type.expose().to_ascii_lowercase();
        let Some(boundary) = self
            .boundary
            .as_ref()
            .filter(|_| lower.starts_with("multipart/"))
        else {
            return;
        };
        let kept = lower
            .split("boundary=")
            .next()
            .unwrap_or_default()
            .trim_end_matches([';', ' ']);
        *content_type = content_type.slice(0..kept.len());
        content_type.push_str(&format!("; boundary={boundary}"));
    }

    pub fn texts(&self) -> impl Iterator<Item = &Resolved> {
        self.segments.iter().map(|(text, _)| text)
    }

    /// A file shows as its name and size.
    pub fn masked(&self, view: View) -> String {
        let file = |upload: &Upload| format!("<file {}, {} bytes>", upload.name, upload.size);
        self.segments
            .iter()
            .map(|(text, upload)| {
                text.masked(view) + &upload.as_ref().map(file).unwrap_or_default()
            })
            .collect()
    }

    /// They are wiped when the HTTP library lets go of them.
    pub fn bytes(&self) -> Bytes {
        let parts = self.segments.iter().flat_map(|(text, upload)| {
            [
                text.expose().as_bytes(),
                upload.as_ref().map_or(&[], |it| &it.content),
            ]
        });
        Bytes::from_owner(Zeroizing::new(parts.collect::<Vec<_>>().concat()))
    }
}

fn find(
    id: Option<Uuid>,
    name: Option<&str>,
    uploads: &Uploads,
    expansion: &mut Expansion,
) -> Option<Upload> {
    let upload = id.and_then(|id| uploads.get(&id));
    if upload.is_none() {
        let file = name
            .filter(|name| !name.is_empty())
            .map_or("A file".into(), |name| format!("The file {name}"));
        expansion.findings.fail(Notice::new(
            Code::MissingFile,
            format!("{file} of the body is missing. Upload it, and choose it there."),
        ));
    }
    upload.cloned()
}

fn file_type(
    typed: Option<&str>,
    upload: Option<&Upload>,
    expansion: &mut Expansion,
) -> Option<Resolved> {
    typed.map_or_else(
        || upload.map(|upload| upload.content_type.as_str().into()),
        |typed| media_type(typed, expansion),
    )
}

/// An empty type sends no header.
fn media_type(typed: &str, expansion: &mut Expansion) -> Option<Resolved> {
    (!typed.is_empty()).then(|| Field::expand("Content-Type", typed, expansion).value)
}

fn json(text: &str, expansion: &mut Expansion) -> Resolved {
    expansion.text_in(&without_comments(text), Context::Json)
}

fn graphql(query: &str, variables: &Value, expansion: &mut Expansion) -> Resolved {
    let mut text = Resolved::from(r#"{"query":""#);
    // GraphQL's strings are escaped as JSON's are.
    text.push_escaped(&expansion.text_in(query, Context::Json), Escape::JsonString);
    text.push_str("\"");
    let variables = match variables {
        Value::Null => Resolved::default(),
        Value::String(typed) => json(typed, expansion).trimmed(),
        other => json(&other.to_string(), expansion),
    };
    if !variables.expose().is_empty() || variables.has_masked() {
        text.push_str(r#","variables":"#);
        text.push(&variables);
    }
    text.push_str("}");
    text
}

fn without_comments(text: &str) -> Cow<'_, str> {
    let (mut out, mut context) = (String::new(), Context::Json);
    let (mut kept, mut seen) = (0, 0);
    for (at, _) in text.match_indices('/') {
        if at < seen {
            continue;
        }
        context.see(&text[seen..at]);
        seen = at;
        let rest = &text[at..];
        let length = match rest.as_bytes().get(1).filter(|_| context == Context::Json) {
            Some(b'/') => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            Some(b'*') => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => continue,
        };
        out.push_str(&text[kept..at]);
        (kept, seen) = (at + length, at + length);
    }
    if kept == 0 {
        text.into()
    } else {
        (out + &text[kept..]).into()
    }
}
