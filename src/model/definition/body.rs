//! A request's body, and the uploads that it may send.

use std::ops::Not;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::input::{BodyFields, PartFields};
use crate::model::{DateTime, Declaration, Result, Row, Uuid, name, require};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", from = "BodyFields")]
#[schema(as = SavedBody)]
pub enum Body {
    None {},
    Json(TextBody),
    Text(TextBody),
    Form {
        fields: Vec<Row>,
    },
    Multipart {
        fields: Vec<Part>,
    },
    Graphql {
        query: String,
        /// JSON text, which may hold placeholders anywhere; or an object.
        variables: Value,
    },
    File(FileBody),
}

impl Default for Body {
    fn default() -> Self {
        Self::None {}
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TextBody {
    pub text: String,
    /// The usual one for the type unless given. Empty sends none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_type: Option<String>,
    /// Plain values are pasted in as Postman does it, with no escaping. In JSON, secrets and callers'
    /// values are still escaped.
    #[serde(skip_serializing_if = "Not::not")]
    pub paste: bool,
    /// Only a JSON body can be an input.
    #[serde(flatten)]
    pub declared: Declaration,
    /// The text is a caller's input, in which nothing is a placeholder. That is never so in what is
    /// stored.
    #[serde(skip)]
    pub literal: bool,
}

impl TextBody {
    pub fn new(text: String, content_type: Option<String>) -> Self {
        Self {
            text,
            content_type,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FileBody {
    #[schema(required)]
    pub file_id: Option<Uuid>,
    /// After an import: the path that the other tool read, which is yet to be uploaded.
    #[schema(required)]
    pub file_name: Option<String>,
    /// The upload's own unless given.
    #[schema(required)]
    pub content_type: Option<String>,
}

/// A part of a multipart body: a file if it has `fileId` or `fileName`, else text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", from = "PartFields")]
#[schema(as = SavedPart)]
pub struct Part {
    pub name: String,
    pub value: String,
    pub enabled: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_id: Option<Uuid>,
    /// The upload's own unless given. Only what follows its last `/` or `\` is sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_type: Option<String>,
    #[serde(flatten)]
    pub declared: Declaration,
    /// The value is a caller's input, in which nothing is a placeholder. That is never so in what is
    /// stored.
    #[serde(skip)]
    pub literal: bool,
}

impl Default for Part {
    fn default() -> Self {
        Self {
            name: String::new(),
            value: String::new(),
            enabled: true,
            description: String::new(),
            file_id: None,
            file_name: None,
            content_type: None,
            declared: Declaration::default(),
            literal: false,
        }
    }
}

impl Part {
    pub fn is_file(&self) -> bool {
        self.file_id.is_some() || self.file_name.is_some()
    }

    /// Whether it takes part in a send. Editors leave blank parts behind.
    pub fn is_live(&self) -> bool {
        let is_blank = !self.is_file() && self.name.is_empty() && self.value.is_empty();
        self.enabled && !is_blank
    }
}

/// A place in a body where a file is sent.
pub struct FileSlot<'a> {
    pub upload_id: &'a mut Option<Uuid>,
    /// The file's name or path, as typed or imported.
    pub file_name: Option<&'a str>,
}

impl Body {
    pub fn files_mut(&mut self) -> Vec<FileSlot<'_>> {
        let mut slots = Vec::new();
        match self {
            Self::File(file) => slots.push(FileSlot {
                upload_id: &mut file.file_id,
                file_name: file.file_name.as_deref(),
            }),
            Self::Multipart { fields } => {
                for part in fields.iter_mut().filter(|part| part.is_file()) {
                    slots.push(FileSlot {
                        upload_id: &mut part.file_id,
                        file_name: part.file_name.as_deref(),
                    });
                }
            }
            _ => {}
        }
        slots
    }

    pub fn upload_ids(&self) -> Vec<Uuid> {
        match self {
            Self::File(file) => file.file_id.into_iter().collect(),
            Self::Multipart { fields } => fields.iter().filter_map(|part| part.file_id).collect(),
            _ => Vec::new(),
        }
    }
}

/// A file in the database that a project's requests can send.
#[derive(Clone, Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Upload {
    pub id: Uuid,
    pub project_id: Uuid,
    pub name: String,
    pub content_type: String,
    pub size: i64,
    pub created_at: DateTime,
    /// Empty in lists.
    #[serde(skip)]
    pub content: bytes::Bytes,
}

impl Upload {
    /// Checks what a caller or a file says of an upload.
    pub fn check(name: &str, content_type: &str) -> Result<()> {
        name::check_label("name", name)?;
        require!(
            content_type.parse::<mime::Mime>().is_ok(),
            "`contentType` must be a media type, such as image/png."
        );
        Ok(())
    }
}
