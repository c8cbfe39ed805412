//! The input forms of a body and its parts.

use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::RowFields;
use crate::model::{Body, Declaration, FileBody, Part, Row, TextBody, Uuid};

#[derive(Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = Body)]
pub(in crate::model::definition) enum BodyFields {
    None {},
    #[serde(rename_all = "camelCase")]
    Json {
        #[serde(default)]
        text: String,
        /// The usual one for the type unless given. Empty sends none.
        content_type: Option<String>,
        /// Plain values are pasted into strings with no escaping, as Postman does it. Secrets and
        /// callers' values are still escaped.
        #[serde(default)]
        paste: bool,
        /// Whoever may execute the request may set this.
        #[serde(default)]
        input: bool,
        /// An input that must have a value, saved or given.
        #[serde(default)]
        required: bool,
        /// The JSON Schema that a given value must fit.
        #[schema(value_type = Option<Value>)]
        schema: Option<Box<Value>>,
    },
    #[serde(rename_all = "camelCase")]
    Text {
        #[serde(default)]
        text: String,
        /// The usual one for the type unless given. Empty sends none.
        content_type: Option<String>,
        /// An array is pasted in as Postman does it, as `1,2`. Text is never escaped anyway.
        #[serde(default)]
        paste: bool,
    },
    Form {
        #[serde(default)]
        #[schema(value_type = Vec<RowFields>)]
        fields: Vec<Row>,
    },
    Multipart {
        #[serde(default)]
        #[schema(value_type = Vec<PartFields>)]
        fields: Vec<Part>,
    },
    Graphql {
        #[serde(default)]
        query: String,
        /// JSON text, which may hold placeholders anywhere; or an object.
        #[serde(default)]
        variables: Value,
    },
    #[serde(rename_all = "camelCase")]
    File {
        #[serde(alias = "file")]
        file_id: Option<Uuid>,
        /// After an import: the path that the other tool read, which is yet to be uploaded.
        file_name: Option<String>,
        /// The upload's own unless given.
        content_type: Option<String>,
    },
}

impl From<BodyFields> for Body {
    fn from(fields: BodyFields) -> Self {
        match fields {
            BodyFields::None {} => Self::None {},
            BodyFields::Json {
                text,
                content_type,
                paste,
                input,
                required,
                schema,
            } => Self::Json(TextBody {
                paste,
                declared: Declaration {
                    input,
                    required,
                    schema,
                },
                ..TextBody::new(text, content_type)
            }),
            BodyFields::Text {
                text,
                content_type,
                paste,
            } => Self::Text(TextBody {
                paste,
                ..TextBody::new(text, content_type)
            }),
            BodyFields::Form { fields } => Self::Form { fields },
            BodyFields::Multipart { fields } => Self::Multipart { fields },
            BodyFields::Graphql { query, variables } => Self::Graphql { query, variables },
            BodyFields::File {
                file_id,
                file_name,
                content_type,
            } => Self::File(FileBody {
                file_id,
                file_name,
                content_type,
            }),
        }
    }
}

/// A part of a multipart body: a file if it has `fileId` or `fileName`, else text.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = Part)]
pub(in crate::model::definition) struct PartFields {
    name: String,
    value: String,
    enabled: bool,
    /// Means nothing here. It is taken so that a form's rows can become parts.
    #[serde(rename = "encode")]
    _encode: Option<bool>,
    description: String,
    file_id: Option<Uuid>,
    /// The upload's own unless given. Only what follows its last `/` or `\` is sent.
    file_name: Option<String>,
    content_type: Option<String>,
    /// Whoever may execute the request may set this.
    input: bool,
    /// An input that must have a value, saved or given.
    required: bool,
    /// The JSON Schema that a given value must fit.
    #[schema(value_type = Option<Value>)]
    schema: Option<Box<Value>>,
}

impl Default for PartFields {
    fn default() -> Self {
        let part = Part::default();
        Self {
            name: part.name,
            value: part.value,
            enabled: part.enabled,
            _encode: None,
            description: part.description,
            file_id: part.file_id,
            file_name: part.file_name,
            content_type: part.content_type,
            input: false,
            required: false,
            schema: None,
        }
    }
}

impl From<PartFields> for Part {
    fn from(fields: PartFields) -> Self {
        Self {
            name: fields.name,
            value: fields.value,
            enabled: fields.enabled,
            description: fields.description,
            file_id: fields.file_id,
            file_name: fields.file_name,
            content_type: fields.content_type,
            declared: Declaration {
                input: fields.input,
                required: fields.required,
                schema: fields.schema,
            },
            literal: false,
        }
    }
}
