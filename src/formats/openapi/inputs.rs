//! Declares the rows of a parameter, or of a form's field, as inputs.

use serde_json::{Value, json};

use super::{context::Context, input_schema, style::Style};
use crate::{
    formats::wire::literal,
    model::{Declaration, Result, Row, credentials},
};

/// These choose a server or a method, or say how long the body is.
const NEVER_INPUTS: [&str; 6] = [
    "x-http-method-override",
    "x-http-method",
    "x-method-override",
    "host",
    "content-length",
    "transfer-encoding",
];

pub struct Field<'n, 'a> {
    pub name: &'n str,
    pub schema: &'a Value,
    pub is_required: bool,
}

impl<'a> Field<'_, 'a> {
    pub fn declare(
        &self,
        rows: &mut [Row],
        style: &Style,
        context: &mut Context<'a>,
    ) -> Result<()> {
        let is_forbidden =
            style.is_of_header() && NEVER_INPUTS.contains(&self.name.to_lowercase().as_str());
        if is_forbidden || credentials::looks_like_credential(self.name) {
            return Ok(());
        }

        let mut schema = input_schema::of(self.schema, context)?;
        let is_list = context.follow(self.schema)["type"] == "array";
        if is_list && !style.repeats_rows() {
            schema = Some(Box::new(joined_list(style.separator(), schema)));
        }

        for row in rows {
            row.declared.input = !credentials::looks_like_credential(&row.name);
            // The members of an object have rows under names of their own.
            if row.name == literal(self.name) || !row.encode {
                row.declared = Declaration {
                    input: true,
                    required: self.is_required,
                    schema: schema.take(),
                };
            }
        }
        Ok(())
    }
}

/// A list that is sent as one text is given as that text.
fn joined_list(separator: &str, schema: Option<Box<Value>>) -> Value {
    let mut joined =
        json!({"type": "string", "title": format!("Values separated by {separator:?}")});
    if let Some(choices) = schema
        .as_ref()
        .and_then(|schema| schema["items"].get("enum"))
    {
        joined["examples"] = choices.clone();
    }
    joined
}
