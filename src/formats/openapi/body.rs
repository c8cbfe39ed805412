//! An operation's example body, and the type that it accepts.

use serde_json::Value;

use super::{
    super::{
        reading::{entries, list, text, word},
        wire::{self, literal},
    },
    Reader,
};
use crate::model::{Body, Part, Result, Row};

const MULTIPART: &str = "multipart/form-data";
/// No list of types or responses is searched further, since many operations may share one.
const MOST: usize = 32;

/// JSON if it is offered, then a form, then the first.
fn preferred<'a>(offered: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    offered
        .take(MOST)
        .filter(|media| media.len() < 256)
        .min_by_key(|media| match wire::essence(media).as_str() {
            "application/json" => 0,
            essence if wire::is_json(essence) && !essence.contains('*') => 1,
            wire::FORM | MULTIPART => 2,
            _ => 3,
        })
}

fn is_file(schema: &Value) -> bool {
    [schema, &schema["items"]].iter().any(|it| {
        it["format"] == "binary"
            || it["type"] == "file"
            || it["contentMediaType"] == "application/octet-stream"
    })
}

fn part(row: Row, is_file: bool) -> Part {
    let Row {
        name,
        value,
        enabled,
        description,
        ..
    } = row;
    let (value, file_name) = if is_file {
        (String::new(), Some(String::new()))
    } else {
        (value, None)
    };
    Part {
        name,
        value,
        enabled,
        description,
        file_name,
        ..Part::default()
    }
}

impl<'a> Reader<'a> {
    /// Swagger 2's `consumes` or `produces`.
    fn types(&self, operation: &'a Value, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        list(operation.get(key).unwrap_or(&self.doc[key]))
            .iter()
            .map(word)
    }

    pub(super) fn accept(&mut self, operation: &'a Value) -> Option<Row> {
        let success = entries(&operation["responses"])
            .take(MOST)
            .find(|(status, _)| status.starts_with('2'));
        // A response is not imported, so a broken reference to one is no loss.
        let inside = |response: &'a Value| {
            word(&response["$ref"])
                .strip_prefix('#')
                .and_then(|it| self.doc.pointer(it))
        };
        let content = success.map_or(&Value::Null, |(_, response)| {
            &inside(response).unwrap_or(response)["content"]
        });
        let offered = entries(content)
            .map(|(media, _)| media.as_str())
            .chain(self.types(operation, "produces"));
        preferred(offered)
            .filter(|media| *media != "*/*")
            .map(|media| Row::new("Accept", literal(media)))
    }

    /// OpenAPI 3's `requestBody`.
    pub(super) fn request_body(&mut self, operation: &'a Value) -> Result<Body> {
        let content = &self.follow(&operation["requestBody"])["content"];
        match preferred(entries(content).map(|(media, _)| media.as_str())) {
            Some(media) => self.body(media, &content[media]),
            None => Ok(Body::None {}),
        }
    }

    /// Swagger 2's `body` or `formData` parameters.
    pub(super) fn parameter_body(
        &mut self,
        operation: &'a Value,
        parameters: &[&'a Value],
    ) -> Result<Body> {
        if let Some(body) = parameters
            .iter()
            .find(|parameter| parameter["in"] == "body")
        {
            return self.body(
                preferred(self.types(operation, "consumes")).unwrap_or("application/json"),
                body,
            );
        }
        let mut fields = Vec::new();
        for parameter in parameters {
            fields.extend(
                self.rows_of(parameter)?
                    .into_iter()
                    .map(|row| (row, is_file(parameter))),
            );
        }
        let takes = |media: &str| {
            self.types(operation, "consumes")
                .take(MOST)
                .any(|it| it.starts_with(media))
        };
        Ok(
            if fields.iter().any(|(_, is_file)| *is_file)
                || (takes(MULTIPART) && !takes(wire::FORM))
            {
                Body::Multipart {
                    fields: fields
                        .into_iter()
                        .map(|(row, is_file)| part(row, is_file))
                        .collect(),
                }
            } else {
                Body::Form {
                    fields: fields.into_iter().map(|(row, _)| row).collect(),
                }
            },
        )
    }

    /// `holder` has the `schema`, and perhaps examples.
    fn body(&mut self, media: &str, holder: &'a Value) -> Result<Body> {
        let (schema, essence) = (self.follow(&holder["schema"]), wire::essence(media));
        let binary = [
            "application/octet-stream",
            "application/pdf",
            "application/zip",
            "image/",
            "audio/",
            "video/",
        ];
        if (is_file(schema) && !wire::is_json(media))
            || binary.iter().any(|start| essence.starts_with(start))
        {
            return Ok(wire::file(
                "",
                Some(media).filter(|media| !media.contains('*')),
            ));
        }
        let example = self.example(holder, &holder["schema"])?;
        let is_json_text = |text: &str| text.trim_start().starts_with(['{', '[']);
        let media = if media.contains('*') {
            "application/json"
        } else {
            media
        };
        let content = match example {
            Value::Object(members) if essence == wire::FORM => {
                let mut fields = Vec::new();
                for (name, value) in &members {
                    fields.extend(self.styled(
                        name,
                        value,
                        &holder["encoding"][name],
                        "formData",
                    )?);
                }
                return Ok(Body::Form { fields });
            }
            Value::Object(members) if essence.starts_with("multipart/") => {
                let mut fields = Vec::new();
                for (name, value) in &members {
                    let is_file = is_file(self.follow(&schema["properties"][name]));
                    let stated = holder["encoding"][name]["contentType"]
                        .as_str()
                        .filter(|it| it.len() < 256 && !it.contains(['*', ',']));
                    let content_type = stated
                        .or(value.is_object().then_some("application/json"))
                        .map(literal);
                    let items = value
                        .as_array()
                        .map_or(std::slice::from_ref(value), Vec::as_slice);
                    self.reading
                        .spend((500 + name.len()).saturating_mul(items.len()))?;
                    let rows = items
                        .iter()
                        .map(|item| Row::new(literal(name), literal(&text(item))));
                    fields.extend(rows.map(|row| Part {
                        content_type: content_type.clone(),
                        ..part(row, is_file)
                    }));
                }
                return Ok(Body::Multipart { fields });
            }
            Value::String(text) if !wire::is_json(media) || is_json_text(&text) => text,
            Value::Null if wire::is_json(media) => "{}".into(),
            _ if wire::is_json(media) => format!("{example:#}"),
            Value::Object(_) | Value::Array(_) => {
                self.reading.warn(
                    "an example body is made only as JSON or as a form, so this one is empty.",
                );
                String::new()
            }
            _ => text(&example),
        };
        self.reading.spend(content.len())?;
        Ok(wire::body(literal(&content), &[], &literal(media)))
    }
}
