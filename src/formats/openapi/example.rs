//! Makes a finite example of a schema.

use std::ptr;

use serde_json::{Map, Value};

use super::context::Context;
use crate::{
    formats::lenient::{entries, list, word},
    model::{Result, json},
};

/// A step is a visit to one schema. Past this many, a document's schemas give no more examples.
pub const STEPS_PER_DOCUMENT: usize = 2_000_000;
/// An example that needs more steps is made again, less deep.
const STEPS_PER_EXAMPLE: usize = 2_000;
/// How many objects may nest, in each attempt.
const DEPTHS: [usize; 3] = [10, 3, 1];
/// This caps the recursion through arrays and `allOf`, which add no depth.
const MOST_OPEN_SCHEMAS: usize = 40;
/// How far a `oneOf` or `anyOf` is searched for a choice that is not null.
const MOST_CHOICES: usize = 4;
/// A parsed value takes about this many times the bytes of its text.
pub const PARSED_SIZE_FACTOR: usize = 4;

/// The example that `described`, a parameter or a media type, gives, or else one of the schema.
pub fn of<'a>(described: &'a Value, schema: &'a Value, context: &mut Context<'a>) -> Result<Value> {
    if let Some(given) = given_example(described, context) {
        return copy(given, context);
    }

    for depth in DEPTHS {
        let allowed = STEPS_PER_EXAMPLE.min(context.example_steps);
        let mut sampler = Sampler {
            context,
            open: Vec::new(),
            steps_left: allowed,
        };
        let example = sampler.sample(schema, depth)?;
        let steps_left = sampler.steps_left;

        context.example_steps -= allowed - steps_left;
        if steps_left > 0 {
            return Ok(example.unwrap_or_default());
        }
    }
    context
        .reading
        .warn("a schema is too large to make an example of.");
    Ok(Value::Null)
}

/// Whether the document itself gives a value for a parameter, and none has to be made up.
pub fn is_stated<'a>(parameter: &'a Value, schema: &'a Value, context: &mut Context<'a>) -> bool {
    let states_one = |schema: &Value| own_example(schema).is_some();
    let followed = context.follow(schema);
    given_example(parameter, context).is_some()
        || [schema, followed, context.follow(&followed["items"])]
            .into_iter()
            .any(states_one)
}

fn given_example<'a>(described: &'a Value, context: &mut Context<'a>) -> Option<&'a Value> {
    let first_named = match entries(&described["examples"]).next() {
        Some((_, example)) => &context.follow(example)["value"],
        None => &Value::Null,
    };
    [&described["example"], &described["x-example"], first_named]
        .into_iter()
        .find(|example| !example.is_null())
}

/// A value that the schema itself names, if only as one of its choices.
fn stated_value(schema: &Value) -> Option<&Value> {
    let first_choice = Some(&schema["enum"][0]).filter(|choice| !choice.is_null());
    own_example(schema).or(first_choice)
}

fn own_example(schema: &Value) -> Option<&Value> {
    let candidates = [
        &schema["example"],
        &schema["examples"][0],
        &schema["const"],
        &schema["default"],
    ];
    candidates.into_iter().find(|value| !value.is_null())
}

fn copy(value: &Value, context: &mut Context) -> Result<Value> {
    let size = PARSED_SIZE_FACTOR * json::text(value).len();
    context.reading.spend(size)?;
    Ok(value.clone())
}

/// One attempt at one example.
struct Sampler<'a, 'c> {
    context: &'c mut Context<'a>,
    /// The schemas that are being expanded. One that comes up inside itself is left out.
    open: Vec<&'a Value>,
    steps_left: usize,
}

impl<'a> Sampler<'a, '_> {
    /// Gives `None` for a schema that has to be left out.
    fn sample(&mut self, written: &'a Value, depth: usize) -> Result<Option<Value>> {
        if self.steps_left == 0 {
            return Ok(None);
        }
        self.steps_left -= 1;

        let schema = self.context.follow(written);
        if let Some(value) = stated_value(written).or(stated_value(schema)) {
            return copy(value, self.context).map(Some);
        }
        if !self.can_open(schema) {
            return Ok(None);
        }

        self.open.push(schema);
        let mut example = self.of_own_type(schema, depth)?;
        for subschema in self.subschemas(schema) {
            example = merge(example, self.sample(subschema, depth)?);
        }
        self.open.pop();
        Ok(example)
    }

    fn can_open(&self, schema: &Value) -> bool {
        schema.is_object()
            && self.open.len() <= MOST_OPEN_SCHEMAS
            && !self.open.iter().any(|open| ptr::eq(*open, schema))
    }

    /// All of `allOf`, and one choice each of `oneOf` and `anyOf`.
    fn subschemas(&self, schema: &'a Value) -> Vec<&'a Value> {
        let all = list(&schema["allOf"]).iter().take(self.steps_left);
        let mut subschemas: Vec<_> = all.collect();
        for key in ["oneOf", "anyOf"] {
            let mut choices = list(&schema[key]).iter().take(MOST_CHOICES);
            subschemas.extend(choices.find(|choice| choice["type"] != "null"));
        }
        subschemas
    }

    fn of_own_type(&mut self, schema: &'a Value, depth: usize) -> Result<Option<Value>> {
        let kind = type_name(schema);
        if kind == "object" || schema["properties"].is_object() {
            return self.object(schema, depth).map(Some);
        }
        if kind == "array" || schema["items"].is_object() {
            let item = self.sample(&schema["items"], depth)?;
            return Ok(Some(Value::Array(Vec::from_iter(item))));
        }

        let minimum = &schema["minimum"];
        let example = match kind {
            "integer" | "number" if minimum.is_number() => copy(minimum, self.context)?,
            "integer" | "number" => 1.into(),
            "boolean" => true.into(),
            "string" => string_of_format(word(&schema["format"])).into(),
            _ => return Ok(None),
        };
        Ok(Some(example))
    }

    fn object(&mut self, schema: &'a Value, depth: usize) -> Result<Value> {
        let mut members = Map::new();
        if depth == 0 {
            return Ok(members.into());
        }

        for (name, property) in entries(&schema["properties"]).take(self.steps_left) {
            self.context.reading.spend(name.len())?;
            if self.context.is_read_only(property) {
                self.steps_left = self.steps_left.saturating_sub(1);
            } else if let Some(value) = self.sample(property, depth - 1)? {
                members.insert(name.clone(), value);
            }
        }
        Ok(members.into())
    }
}

/// OpenAPI 3.1 writes a type that may be null as a list, such as `["null", "string"]`.
fn type_name(schema: &Value) -> &str {
    let mut listed = list(&schema["type"]).iter().take(2).map(word);
    listed
        .find(|kind| *kind != "null")
        .unwrap_or(word(&schema["type"]))
}

/// Adds a subschema's example to the example so far. Objects are joined, and the earlier member of
/// a name wins. A later value replaces an earlier one unless it is an object.
fn merge(earlier: Option<Value>, later: Option<Value>) -> Option<Value> {
    match (earlier, later) {
        (Some(Value::Object(mut members)), Some(Value::Object(more))) => {
            for (name, value) in more {
                members.entry(name).or_insert(value);
            }
            Some(members.into())
        }
        (Some(earlier), None | Some(Value::Object(_))) => Some(earlier),
        (_, later) => later,
    }
}

fn string_of_format(format: &str) -> &'static str {
    match format {
        "date" => "2000-01-01",
        "date-time" => "2000-01-01T00:00:00Z",
        "time" => "00:00:00Z",
        "email" => "user@example.com",
        "hostname" => "example.com",
        "uri" | "url" => "https://example.com",
        "uuid" => "00000000-0000-4000-8000-000000000000",
        "ipv4" => "192.0.2.1",
        "ipv6" => "2001:db8::1",
        "byte" => "c3RyaW5n",
        _ => "string",
    }
}
