//! Writes a parameter's value as rows, in the style that the document asks for.

use serde_json::{Map, Value};

use super::context::{Context, Version};
use crate::{
    formats::{
        lenient::{entries, list, text},
        reading::{ROW_OVERHEAD, Reading},
        wire::{self, literal},
    },
    model::{Result, Row},
};

pub struct Style<'a> {
    /// OpenAPI 3's `style`, or Swagger 2's `collectionFormat`.
    name: &'a str,
    /// Whether each item or member stands by itself.
    explode: bool,
    /// The parameter's `in`.
    location: &'a str,
}

impl<'a> Style<'a> {
    /// A multipart body has a part for each item of a list.
    pub const OF_PARTS: Self = Self {
        name: "form",
        explode: true,
        location: "formData",
    };

    /// `given` is a parameter, or the `encoding` of a form's field.
    pub fn read(given: &'a Value, location: &'a str, context: &mut Context) -> Self {
        let default = match context.version {
            Version::Swagger2 => "csv",
            Version::OpenApi3 if holds_pairs(location) => "form",
            Version::OpenApi3 => "simple",
        };
        let name = given["style"]
            .as_str()
            .or(given["collectionFormat"].as_str())
            .unwrap_or(default);
        if matches!(name, "label" | "matrix") {
            context.reading.warn(
                "a parameter's label or matrix style is not kept, so it is sent as a plain value.",
            );
        }

        let explodes_by_default = matches!(name, "form" | "multi");
        Self {
            name,
            explode: given["explode"].as_bool().unwrap_or(explodes_by_default),
            location,
        }
    }

    pub fn rows(&self, name: &str, value: &Value, reading: &mut Reading) -> Result<Vec<Row>> {
        let count = list(value).len() + entries(value).count();
        reading.spend((ROW_OVERHEAD + name.len()).saturating_mul(count))?;

        let has_row_each = self.repeats_rows() && count > 0;
        let rows = match value {
            Value::Object(members) if self.name == "deepObject" => members
                .iter()
                .map(|(key, member)| row(&format!("{name}[{key}]"), &text(member)))
                .collect(),
            Value::Object(members) if has_row_each => members
                .iter()
                .map(|(key, member)| row(key, &text(member)))
                .collect(),
            Value::Array(items) if has_row_each => {
                items.iter().map(|item| row(name, &text(item))).collect()
            }
            _ => vec![self.joined_row(name, &self.items(value))],
        };
        Ok(rows)
    }

    /// Whether each item of a list has a row of its own.
    pub fn repeats_rows(&self) -> bool {
        holds_pairs(self.location) && self.explode
    }

    pub fn is_of_header(&self) -> bool {
        self.location == "header"
    }

    /// The texts that share one row.
    fn items(&self, value: &Value) -> Vec<String> {
        match value {
            Value::Object(members) => self.members(members),
            Value::Array(items) => items.iter().map(text).collect(),
            _ => vec![text(value)],
        }
    }

    fn members(&self, members: &Map<String, Value>) -> Vec<String> {
        let between = if self.explode { "=" } else { "," };
        members
            .iter()
            .map(|(key, member)| format!("{key}{between}{}", text(member)))
            .collect()
    }

    fn joined_row(&self, name: &str, items: &[String]) -> Row {
        let separator = self.separator();
        let is_comma_list = holds_pairs(self.location) && items.len() > 1 && separator == ",";
        if !is_comma_list {
            return row(name, &items.join(separator));
        }

        // An encoded comma would be part of one item, so only the items are encoded.
        let encoded: Vec<_> = items.iter().map(|item| wire::encode(item)).collect();
        let mut row = Row::new(wire::encode(name), encoded.join(","));
        row.encode = false;
        row
    }

    pub fn separator(&self) -> &'static str {
        match self.name {
            "spaceDelimited" | "ssv" => " ",
            "pipeDelimited" | "pipes" => "|",
            "tsv" => "\t",
            _ => ",",
        }
    }
}

/// Whether values there are sent as `name=value&name=value`.
fn holds_pairs(location: &str) -> bool {
    matches!(location, "query" | "formData")
}

/// Nothing in a document is a placeholder.
pub fn row(name: &str, value: &str) -> Row {
    Row::new(literal(name), literal(value))
}
