//! An operation's parameters become rows with example values.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    context::{Context, Version},
    example,
    operation::Operation,
    style::{self, Style},
};
use crate::{
    formats::reading::{entries, list, text, word},
    model::{Request, Result, Row},
};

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
        let location = text(&parameter["in"]);

        let texts = name.len() + location.len() + text(&parameter["description"]).len();
        context.reading.spend(style::ROW_OVERHEAD + texts)?;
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
    match word(&parameter["in"]) {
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
    let value = example_value(parameter, context)?;
    let style = Style::read(parameter, word(&parameter["in"]), context);
    let mut rows = style.rows(&text(&parameter["name"]), &value, &mut context.reading)?;

    for row in &mut rows {
        row.enabled = parameter["required"] == true;
    }
    if let Some(first) = rows.first_mut() {
        first.description = text(&parameter["description"]);
    }
    Ok(rows)
}

fn example_value<'a>(parameter: &'a Value, context: &mut Context<'a>) -> Result<Value> {
    // A parameter with a media type is sent as one text.
    if let Some((_, media)) = entries(&parameter["content"]).next() {
        let example = example::of(media, &media["schema"], context)?;
        return Ok(text(&example).into());
    }
    // In Swagger 2 a parameter is its own schema.
    let schema = parameter.get("schema").unwrap_or(parameter);
    example::of(parameter, schema, context)
}
