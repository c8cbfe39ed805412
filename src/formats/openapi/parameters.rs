//! An operation's parameters become rows, which are declared as inputs.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    context::{Context, Version},
    example,
    inputs::Field,
    operation::Operation,
    style::Style,
};
use crate::{
    formats::{
        lenient::{entries, list, text, word},
        reading::ROW_OVERHEAD,
    },
    model::{Request, Result, Row},
};

const LOCATIONS: [&str; 6] = ["path", "query", "header", "cookie", "body", "formData"];

/// The `in` of a parameter or a key, in its usual letter case. Empty if it is not known.
pub fn location(parameter: &Value) -> &'static str {
    let written = word(&parameter["in"]);
    let mut known = LOCATIONS.into_iter();
    let found = known.find(|location| written.eq_ignore_ascii_case(location));
    found.unwrap_or_default()
}

/// The operation's own parameters, and those of its path that it does not replace.
pub fn of<'a>(operation: &Operation<'a>, context: &mut Context<'a>) -> Result<Vec<&'a Value>> {
    let shared = list(&operation.item["parameters"]);
    let own = list(&operation.fields["parameters"]);

    let mut parameters = Vec::new();
    let mut seen = HashSet::new();
    // The last of a name and location wins, so they are visited from the end.
    for written in shared.iter().chain(own).rev() {
        let parameter = context.follow(written);
        let name = text(&parameter["name"]);
        let location = location(parameter);

        let texts = name.len() + location.len() + text(&parameter["description"]).len();
        context.reading.spend(ROW_OVERHEAD + texts)?;
        if parameter.is_object() && seen.insert((name, location)) {
            parameters.push(parameter);
        }
    }
    parameters.reverse();
    Ok(parameters)
}

/// Adds a path, query, header or cookie parameter to the request.
pub fn add<'a>(
    parameter: &'a Value,
    request: &mut Request,
    context: &mut Context<'a>,
) -> Result<()> {
    let rows = rows(parameter, context)?;
    match location(parameter) {
        "path" => request.path.extend(rows.into_iter().map(enable)),
        "query" => request.query.extend(rows),
        "header" if is_ignored_header(parameter, context.version) => {}
        "header" => request.headers.extend(rows),
        "cookie" => request.headers.extend(rows.into_iter().map(cookie_header)),
        _ => context
            .reading
            .warn("a parameter whose `in` is not known is left out."),
    }
    Ok(())
}

/// OpenAPI 3 says to ignore these, since the body and the responses state the types.
fn is_ignored_header(parameter: &Value, version: Version) -> bool {
    let name = word(&parameter["name"]).to_lowercase();
    version == Version::OpenApi3 && matches!(name.as_str(), "accept" | "content-type")
}

fn enable(mut row: Row) -> Row {
    row.enabled = true;
    row
}

fn cookie_header(mut row: Row) -> Row {
    row.value = format!("{}={}", row.name, row.value);
    row.name = "Cookie".into();
    row
}

/// The rows of an optional parameter are disabled.
pub fn rows<'a>(parameter: &'a Value, context: &mut Context<'a>) -> Result<Vec<Row>> {
    let name = text(&parameter["name"]);
    let described = Described::of(parameter);
    let value = described.example(context)?;
    let style = Style::read(parameter, location(parameter), context);
    let mut rows = style.rows(&name, &value, &mut context.reading)?;

    let has_stated_value = example::is_stated(described.holder, described.schema, context);
    let is_required = parameter["required"] == true;
    for row in &mut rows {
        row.enabled = is_required;
        if !has_stated_value {
            row.value.clear();
        }
    }
    if location(parameter) != "cookie" {
        let of_field = Field {
            name: &name,
            schema: described.schema,
            is_required,
        };
        of_field.declare(&mut rows, &style, context)?;
    }
    if let Some(first) = rows.first_mut() {
        first.description = text(&parameter["description"]);
        if first.description.is_empty() {
            first.description = context.description(described.schema).to_owned();
            context.reading.spend(first.description.len())?;
        }
    }
    Ok(rows)
}

/// Where a parameter has its examples and its schema.
struct Described<'a> {
    holder: &'a Value,
    schema: &'a Value,
    /// A parameter with a media type is sent as one text.
    is_one_text: bool,
}

impl<'a> Described<'a> {
    fn of(parameter: &'a Value) -> Self {
        match entries(&parameter["content"]).next() {
            Some((_, media)) => Self {
                holder: media,
                schema: &media["schema"],
                is_one_text: true,
            },
            // In Swagger 2 a parameter is its own schema.
            None => Self {
                holder: parameter,
                schema: parameter.get("schema").unwrap_or(parameter),
                is_one_text: false,
            },
        }
    }

    fn example(&self, context: &mut Context<'a>) -> Result<Value> {
        let example = example::of(self.holder, self.schema, context)?;
        Ok(if self.is_one_text {
            text(&example).into()
        } else {
            example
        })
    }
}
