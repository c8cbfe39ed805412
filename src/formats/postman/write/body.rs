//! A request's body. Of an upload, only the name is written.

use std::collections::HashMap;

use super::schema::{self, BodyOptions, Entry, File, Graphql, PartContent, RawOptions};
use crate::{
    formats::{lenient::text, postman::body::Language},
    model::{Body, Part, Row, TextBody, Upload, Uuid, percent},
};

pub struct UploadNames<'a>(HashMap<Uuid, &'a str>);

impl<'a> UploadNames<'a> {
    pub fn new(uploads: &'a [Upload]) -> Self {
        let mut names = HashMap::new();
        for upload in uploads {
            names.insert(upload.id, upload.name.as_str());
        }
        Self(names)
    }

    /// The path that Postman is to read: the one that the body gives, or else the upload's name.
    fn path(&self, upload: Option<Uuid>, given: Option<&str>) -> Option<String> {
        let path = match given {
            Some(given) => given,
            None => self.0.get(&upload?)?,
        };
        Some(path.to_owned())
    }
}

pub fn write(body: &Body, uploads: &UploadNames) -> Option<schema::Body> {
    let written = match body {
        Body::None {} => return None,
        Body::Json(body) => raw(body, Language::JSON),
        Body::Text(body) => raw(body, language_of_text(body)),
        Body::Form { fields } => schema::Body::Urlencoded {
            urlencoded: fields.iter().map(form_field).collect(),
        },
        Body::Multipart { fields } => schema::Body::Formdata {
            formdata: fields.iter().map(|field| part(field, uploads)).collect(),
        },
        Body::Graphql { query, variables } => {
            let graphql = Graphql {
                query: query.clone(),
                variables: text(variables),
            };
            schema::Body::Graphql { graphql }
        }
        Body::File(file) => {
            let src = uploads.path(file.file_id, file.file_name.as_deref());
            schema::Body::File { file: File { src } }
        }
    };
    Some(written)
}

/// The body's content type, if it has one that Postman would not choose by itself.
pub fn explicit_content_type(body: &Body) -> Option<&str> {
    let given = match body {
        Body::Json(body) | Body::Text(body) => body.content_type.as_deref()?,
        Body::File(file) => file.content_type.as_deref()?,
        _ => return None,
    };
    let chosen_by_postman = match body {
        Body::Json(_) => Language::JSON.media_type,
        Body::Text(body) => language_of_text(body).media_type,
        _ => "",
    };

    (!given.is_empty() && given != chosen_by_postman).then_some(given)
}

fn language_of_text(body: &TextBody) -> Language {
    Language::for_media_type(body.content_type.as_deref().unwrap_or_default())
}

fn raw(body: &TextBody, language: Language) -> schema::Body {
    let raw = RawOptions {
        language: language.name,
    };
    schema::Body::Raw {
        raw: body.text.clone(),
        options: BodyOptions { raw },
    }
}

/// Postman encodes every form field, so one that is encoded already has to be decoded first.
fn form_field(row: &Row) -> Entry {
    let mut row = row.clone();
    if !row.encode {
        row.name = percent::decode_form(&row.name);
        row.value = percent::decode_form(&row.value);
    }
    Entry::from(row)
}

fn part(part: &Part, uploads: &UploadNames) -> schema::Part {
    let content = if part.is_file() {
        PartContent::File(uploads.path(part.file_id, part.file_name.as_deref()))
    } else {
        PartContent::Text(part.value.clone())
    };

    schema::Part {
        key: part.name.clone(),
        content,
        r#type: if part.is_file() { "file" } else { "text" },
        content_type: part.content_type.clone().unwrap_or_default(),
        disabled: !part.enabled,
        description: part.description.clone(),
    }
}
