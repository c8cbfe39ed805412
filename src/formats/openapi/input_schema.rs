//! Makes a schema of the document into a JSON Schema that stands alone, for an input.
//!
//! It may accept more than the document's does, and never less: what is too deep, too large or not
//! understood is left out, so that no valid call is blocked.

use std::ptr;

use indexmap::IndexSet;
use serde_json::{Map, Value, json};

use super::{context::Context, example::PARSED_SIZE_FACTOR};
use crate::{
    formats::lenient::{entries, list},
    model::Result,
};

/// How deep schemas may nest, in each attempt.
const DEPTHS: [usize; 3] = [8, 3, 1];

/// A schema that takes more is made again, less deep.
const MOST_BYTES: usize = 24_000;
const BYTES_OF_A_KEYWORD: usize = 20;
const DESCRIPTION_CHARS: usize = 300;

const TYPES: [&str; 7] = [
    "string", "number", "integer", "boolean", "array", "object", "null",
];
const BOUNDS: [&str; 4] = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
const COUNTS: [&str; 4] = ["minLength", "maxLength", "minItems", "maxItems"];

/// `None` if it says nothing.
pub fn of<'a>(written: &'a Value, context: &mut Context<'a>) -> Result<Option<Box<Value>>> {
    for depth in DEPTHS {
        let mut converter = Converter {
            context,
            open: Vec::new(),
            bytes: 0,
        };
        let schema = converter.convert(written, depth);
        let bytes = converter.bytes;
        if bytes <= MOST_BYTES {
            context.reading.spend(bytes * PARSED_SIZE_FACTOR)?;
            return Ok((!schema.is_empty()).then(|| Box::new(schema.into())));
        }
    }
    Ok(None)
}

struct Converter<'a, 'c> {
    context: &'c mut Context<'a>,
    /// The schemas that are being converted. One that comes up inside itself accepts anything there.
    open: Vec<&'a Value>,
    bytes: usize,
}

impl<'a> Converter<'a, '_> {
    fn convert(&mut self, written: &'a Value, depth: usize) -> Map<String, Value> {
        let mut converted = Map::new();
        self.bytes += BYTES_OF_A_KEYWORD;
        if self.bytes > MOST_BYTES || !self.context.take_schema_step() {
            return converted;
        }
        let schema = self.context.follow(written);
        if self.open.iter().any(|open| ptr::eq(*open, schema)) {
            return converted;
        }

        self.add_own_keywords(schema, &mut converted);
        if !self.open.is_empty() {
            self.add_description(schema, &mut converted);
        }
        if depth > 0 {
            self.open.push(schema);
            self.add_subschemas(schema, depth - 1, &mut converted);
            self.open.pop();
        }

        let is_nullable = schema["nullable"] == true
            || written["nullable"] == true
            || schema["x-nullable"] == true;
        if is_nullable {
            return or_null(converted);
        }
        converted
    }

    fn add_own_keywords(&mut self, schema: &Value, converted: &mut Map<String, Value>) {
        let is_type = |name: &Value| TYPES.iter().any(|known| name == known);
        for (keyword, value) in entries(schema) {
            let is_sound = match keyword.as_str() {
                "type" => {
                    is_type(value) || (!list(value).is_empty() && list(value).iter().all(is_type))
                }
                "enum" => has_choices_of_its_type(schema),
                "const" | "default" => true,
                "format" => value.is_string(),
                "pattern" => value
                    .as_str()
                    .is_some_and(|pattern| self.context.is_usable_pattern(pattern)),
                keyword if BOUNDS.contains(&keyword) => value.is_number(),
                keyword if COUNTS.contains(&keyword) => value.is_u64(),
                _ => false,
            };
            if is_sound && self.bytes <= MOST_BYTES {
                self.bytes += BYTES_OF_A_KEYWORD + value.to_string().len();
                converted.insert(keyword.clone(), value.clone());
            }
        }

        // Choices that cannot be enforced still tell a reader what to give.
        let choices = &schema["enum"];
        if choices.is_array() && !converted.contains_key("enum") && self.bytes <= MOST_BYTES {
            self.bytes += BYTES_OF_A_KEYWORD + choices.to_string().len();
            converted.insert("examples".into(), choices.clone());
        }
    }

    fn add_description(&mut self, schema: &Value, converted: &mut Map<String, Value>) {
        if let Some(description) = schema["description"].as_str() {
            let start: String = description.chars().take(DESCRIPTION_CHARS).collect();
            self.bytes += start.len();
            converted.insert("description".into(), start.into());
        }
    }

    fn add_subschemas(
        &mut self,
        schema: &'a Value,
        depth: usize,
        converted: &mut Map<String, Value>,
    ) {
        if schema["items"].is_object() {
            let items = self.convert(&schema["items"], depth);
            converted.insert("items".into(), items.into());
        }
        self.add_properties(schema, depth, converted);

        // The choices of `oneOf` often overlap, and more so once something is left out of them.
        for (written, keyword) in [("allOf", "allOf"), ("anyOf", "anyOf"), ("oneOf", "anyOf")] {
            let mut subschemas = Vec::new();
            for subschema in list(&schema[written]).iter().take(MOST_BYTES) {
                subschemas.push(self.convert(subschema, depth));
            }
            if !subschemas.is_empty() {
                converted.insert(keyword.into(), subschemas.into());
            }
        }
    }

    fn add_properties(
        &mut self,
        schema: &'a Value,
        depth: usize,
        converted: &mut Map<String, Value>,
    ) {
        let mut properties = Map::new();
        for (name, property) in entries(&schema["properties"]).take(MOST_BYTES) {
            self.bytes += name.len();
            if !self.context.is_read_only(property) && self.bytes <= MOST_BYTES {
                properties.insert(name.clone(), self.convert(property, depth).into());
            }
        }
        if properties.is_empty() {
            return;
        }

        // One that is described elsewhere may be one that only a response has.
        let named = list(&schema["required"]).iter().filter_map(Value::as_str);
        let required: IndexSet<_> = named
            .filter(|name| properties.contains_key(*name))
            .collect();
        if !required.is_empty() {
            converted.insert("required".into(), required.into_iter().collect());
        }
        converted.insert("properties".into(), properties.into());
    }
}

/// YAML easily makes numbers of the choices of a string, which nothing could then fit.
fn has_choices_of_its_type(schema: &Value) -> bool {
    let choices = list(&schema["enum"]);
    let is_of_type = |choice: &Value| match schema["type"].as_str() {
        Some("string") => choice.is_string(),
        Some("integer" | "number") => choice.is_number(),
        Some("boolean") => choice.is_boolean(),
        Some("array") => choice.is_array(),
        _ => true,
    };
    !choices.is_empty()
        && choices
            .iter()
            .all(|choice| choice.is_null() || is_of_type(choice))
}

/// OpenAPI 3.0 has `nullable` where JSON Schema has a type.
fn or_null(mut schema: Map<String, Value>) -> Map<String, Value> {
    if ["allOf", "anyOf", "const"]
        .iter()
        .any(|keyword| schema.contains_key(*keyword))
    {
        let choices = json!([schema, {"type": "null"}]);
        return Map::from_iter([("anyOf".to_owned(), choices)]);
    }
    if let Some(name) = schema
        .get_mut("type")
        .filter(|name| name.is_string() && *name != "null")
    {
        *name = json!([name, "null"]);
    }
    if let Some(Value::Array(choices)) = schema.get_mut("enum")
        && !choices.contains(&Value::Null)
    {
        choices.push(Value::Null);
    }
    schema
}
