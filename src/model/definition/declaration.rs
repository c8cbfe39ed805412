//! The parts of a request that its caller may fill in, which are called inputs.

use std::ops::Not;

use indexmap::{IndexMap, map::Entry};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::model::{Body, Part, Request, Result, Row, json, limits, require};

/// What a row or a JSON body allows its caller.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Declaration {
    /// Whoever may execute the request may set this.
    #[serde(skip_serializing_if = "Not::not")]
    pub input: bool,
    /// An input that must have a value, saved or given.
    #[serde(skip_serializing_if = "Not::not")]
    pub required: bool,
    /// The JSON Schema that a given value must fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Value>)]
    pub schema: Option<Box<Value>>,
}

/// A member of a call's `inputs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum InputPlace {
    Path,
    Query,
    Headers,
    Form,
    Body,
}

impl InputPlace {
    /// The form in which two names of this place are compared.
    pub fn key(self, name: &str) -> String {
        match self {
            Self::Path => name.trim_start_matches(':').to_owned(),
            Self::Headers => name.trim().to_ascii_lowercase(),
            Self::Query | Self::Form | Self::Body => name.to_owned(),
        }
    }

    /// Such as `path.id`.
    pub fn label(self, name: &str) -> String {
        match self {
            Self::Body => "body".to_owned(),
            _ => format!("{}.{name}", json::word(&self)),
        }
    }
}

/// One input of a request. Rows of one name are one input.
pub struct DeclaredInput<'a> {
    pub place: InputPlace,
    /// As its first row spells it.
    pub name: &'a str,
    pub description: &'a str,
    pub schema: Option<&'a Value>,
    pub required: bool,
    /// What it holds now. `None` if that is nothing, or if it is turned off.
    pub value: Option<&'a str>,
}

impl DeclaredInput<'_> {
    pub fn label(&self) -> String {
        self.place.label(self.name)
    }

    /// Whether the request cannot be sent until it is given.
    pub fn is_missing(&self) -> bool {
        self.required && self.value.is_none()
    }

    fn described_schema(&self) -> Value {
        let mut schema = match self.schema {
            Some(Value::Object(members)) => members.clone(),
            _ => json::Object::new(),
        };
        if !self.description.is_empty() {
            schema.insert("description".into(), self.description.into());
        }
        schema.into()
    }
}

/// What rows and the text parts of a multipart body have in common.
pub trait InputRow: Clone {
    fn name(&self) -> &str;
    /// `None` unless it is an input.
    fn as_input(&self, place: InputPlace) -> Option<DeclaredInput<'_>>;
    /// A row like this one that sends a caller's text.
    fn with_given(&self, text: String) -> Self;
}

impl InputRow for Row {
    fn name(&self) -> &str {
        &self.name
    }

    fn as_input(&self, place: InputPlace) -> Option<DeclaredInput<'_>> {
        // An empty segment would make it another path.
        let is_path = place == InputPlace::Path;
        let name = if is_path {
            self.name_in_path()
        } else {
            &self.name
        };
        self.declared.input.then(|| DeclaredInput {
            place,
            name,
            description: &self.description,
            schema: self.declared.schema.as_deref(),
            required: self.declared.required || is_path,
            value: value_if_on(self.enabled, &self.value),
        })
    }

    fn with_given(&self, text: String) -> Self {
        Self {
            encode: self.encode,
            literal: true,
            ..Self::new(&self.name, text)
        }
    }
}

impl InputRow for Part {
    fn name(&self) -> &str {
        &self.name
    }

    fn as_input(&self, place: InputPlace) -> Option<DeclaredInput<'_>> {
        let is_input = self.declared.input && !self.is_file();
        is_input.then(|| DeclaredInput {
            place,
            name: &self.name,
            description: &self.description,
            schema: self.declared.schema.as_deref(),
            required: self.declared.required,
            value: value_if_on(self.enabled, &self.value),
        })
    }

    fn with_given(&self, text: String) -> Self {
        Self {
            name: self.name.clone(),
            value: text,
            content_type: self.content_type.clone(),
            literal: true,
            ..Self::default()
        }
    }
}

fn value_if_on(enabled: bool, value: &str) -> Option<&str> {
    (enabled && !value.is_empty()).then_some(value)
}

/// A text that a caller gave as an input.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct GivenText<'a> {
    pub place: InputPlace,
    pub name: &'a str,
    pub text: &'a str,
}

impl Request {
    pub fn declared_inputs(&self) -> Vec<DeclaredInput<'_>> {
        let mut inputs = inputs_among(&self.path, InputPlace::Path);
        inputs.extend(inputs_among(&self.query, InputPlace::Query));
        inputs.extend(inputs_among(&self.headers, InputPlace::Headers));
        match &self.body {
            Body::Form { fields } => inputs.extend(inputs_among(fields, InputPlace::Form)),
            Body::Multipart { fields } => inputs.extend(inputs_among(fields, InputPlace::Form)),
            Body::Json(body) if body.declared.input => inputs.push(DeclaredInput {
                place: InputPlace::Body,
                name: "body",
                description: "",
                schema: body.declared.schema.as_deref(),
                required: body.declared.required,
                value: value_if_on(true, &body.text),
            }),
            _ => {}
        }
        inputs
    }

    /// The JSON Schema of a call's `inputs`.
    pub fn inputs_schema(&self) -> Value {
        let mut whole = closed_object();
        for input in self.declared_inputs() {
            let place = json::word(&input.place);
            if input.is_missing() {
                add_required(&mut whole, &place);
            }

            let of_place = &mut whole["properties"][&place];
            if input.place == InputPlace::Body {
                *of_place = input.described_schema();
                continue;
            }
            if of_place.is_null() {
                *of_place = closed_object();
            }
            of_place["properties"][input.name] = input.described_schema();
            if input.is_missing() {
                add_required(of_place, input.name);
            }
        }
        whole
    }

    /// The texts that have taken the place of saved ones for this call.
    pub fn given_texts(&self) -> Vec<GivenText<'_>> {
        let mut texts = given_among(&self.path, InputPlace::Path);
        texts.extend(given_among(&self.query, InputPlace::Query));
        texts.extend(given_among(&self.headers, InputPlace::Headers));
        match &self.body {
            Body::Form { fields } => texts.extend(given_among(fields, InputPlace::Form)),
            Body::Multipart { fields } => {
                for part in fields.iter().filter(|part| part.literal) {
                    texts.push(GivenText {
                        place: InputPlace::Form,
                        name: &part.name,
                        text: &part.value,
                    });
                }
            }
            Body::Json(body) if body.literal => texts.push(GivenText {
                place: InputPlace::Body,
                name: "body",
                text: &body.text,
            }),
            _ => {}
        }
        texts
    }

    pub(super) fn check_inputs(&self) -> Result<()> {
        for input in self.declared_inputs() {
            let Some(schema) = input.schema else {
                continue;
            };
            let label = input.label();
            require!(
                schema.is_object() || schema.is_boolean(),
                "The `schema` of the input `{label}` must be a JSON Schema, such as \
                 {{\"type\": \"integer\"}}."
            );
            require!(
                json::text(schema).len() <= limits::VALUE,
                "The `schema` of the input `{label}` is over {} MiB.",
                limits::VALUE >> 20
            );
        }
        Ok(())
    }
}

fn inputs_among<R: InputRow>(rows: &[R], place: InputPlace) -> Vec<DeclaredInput<'_>> {
    let mut by_key: IndexMap<String, DeclaredInput> = IndexMap::new();
    for input in rows.iter().filter_map(|row| row.as_input(place)) {
        match by_key.entry(place.key(input.name)) {
            Entry::Vacant(entry) => {
                entry.insert(input);
            }
            Entry::Occupied(mut entry) => {
                let first = entry.get_mut();
                first.required |= input.required;
                first.schema = first.schema.or(input.schema);
                first.value = first.value.or(input.value);
            }
        }
    }
    by_key.into_values().collect()
}

fn given_among(rows: &[Row], place: InputPlace) -> Vec<GivenText<'_>> {
    let mut texts = Vec::new();
    for row in rows.iter().filter(|row| row.literal) {
        texts.push(GivenText {
            place,
            name: &row.name,
            text: &row.value,
        });
    }
    texts
}

fn closed_object() -> Value {
    json!({"type": "object", "properties": {}, "additionalProperties": false})
}

fn add_required(schema: &mut Value, name: &str) {
    let mut names = schema["required"].as_array().cloned().unwrap_or_default();
    if !names.iter().any(|known| known == name) {
        names.push(name.into());
    }
    schema["required"] = names.into();
}
