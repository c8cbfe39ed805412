//! Makes a finite example of a schema.

use serde_json::{Map, Value, json};

use super::{
    super::reading::{entries, list, word},
    Reader,
};
use crate::model::{Result, json};

/// Schemas that may be visited for one example. One that needs more is made again, less deep.
const STEPS: usize = 2_000;
const DEPTHS: [usize; 3] = [10, 3, 1];
/// For the whole document. Past it, schemas give no more examples.
pub const ALL_STEPS: usize = 2_000_000;

struct Walk<'a> {
    /// The schemas that are being expanded. One that comes up inside itself is left out.
    open: Vec<&'a Value>,
    steps: usize,
}

impl<'a> Reader<'a> {
    /// The example that a parameter or a media type gives, or else one of its schema.
    pub(super) fn example(&mut self, holder: &'a Value, schema: &'a Value) -> Result<Value> {
        let named = entries(&holder["examples"])
            .next()
            .map(|(_, example)| self.follow(example));
        let given = [
            &holder["example"],
            &holder["x-example"],
            named.map_or(&Value::Null, |it| &it["value"]),
        ];
        if let Some(given) = given.into_iter().find(|given| !given.is_null()) {
            return self.copy(given);
        }
        for depth in DEPTHS {
            let allowed = STEPS.min(self.steps);
            let mut walk = Walk {
                open: Vec::new(),
                steps: allowed,
            };
            let made = self.sample(schema, depth, &mut walk)?;
            self.steps -= allowed - walk.steps;
            if walk.steps > 0 {
                return Ok(made.unwrap_or_default());
            }
        }
        self.reading
            .warn("a schema is too large to make an example of.");
        Ok(Value::Null)
    }

    fn copy(&mut self, value: &Value) -> Result<Value> {
        // A parsed value takes several times the bytes of its text, and as much longer to copy.
        self.reading.spend(4 * json::text(value).len())?;
        Ok(value.clone())
    }

    fn sample(
        &mut self,
        written: &'a Value,
        depth: usize,
        walk: &mut Walk<'a>,
    ) -> Result<Option<Value>> {
        if walk.steps == 0 {
            return Ok(None);
        }
        walk.steps -= 1;
        let schema = self.follow(written);
        let stated = |it: &'a Value| {
            [
                &it["example"],
                &it["examples"][0],
                &it["const"],
                &it["default"],
                &it["enum"][0],
            ]
        };
        if let Some(given) = stated(written)
            .into_iter()
            .chain(stated(schema))
            .find(|given| !given.is_null())
        {
            return self.copy(given).map(Some);
        }
        if !schema.is_object()
            || walk.open.len() > 4 * DEPTHS[0]
            || walk.open.iter().any(|it| std::ptr::eq(*it, schema))
        {
            return Ok(None);
        }
        walk.open.push(schema);
        let mut made = self.of_type(schema, depth, walk)?;
        let chosen = ["oneOf", "anyOf"].into_iter().filter_map(|key| {
            list(&schema[key])
                .iter()
                .take(4)
                .find(|it| it["type"] != "null")
        });
        for part in list(&schema["allOf"]).iter().take(walk.steps).chain(chosen) {
            made = match (made, self.sample(part, depth, walk)?) {
                (Some(Value::Object(mut own)), Some(Value::Object(more))) => {
                    for (name, value) in more {
                        own.entry(name).or_insert(value);
                    }
                    Some(own.into())
                }
                (made, more) => more
                    .filter(|more| made.is_none() || !more.is_object())
                    .or(made),
            };
        }
        walk.open.pop();
        Ok(made)
    }

    fn of_type(
        &mut self,
        schema: &'a Value,
        depth: usize,
        walk: &mut Walk<'a>,
    ) -> Result<Option<Value>> {
        let listed = list(&schema["type"])
            .iter()
            .take(2)
            .map(word)
            .find(|kind| *kind != "null");
        Ok(Some(match listed.unwrap_or(word(&schema["type"])) {
            kind if kind == "object" || schema["properties"].is_object() => {
                let mut members = Map::new();
                for (name, property) in
                    entries(&schema["properties"]).take(if depth == 0 { 0 } else { walk.steps })
                {
                    self.reading.spend(name.len())?;
                    if property["readOnly"] == true || self.follow(property)["readOnly"] == true {
                        walk.steps = walk.steps.saturating_sub(1);
                    } else if let Some(value) = self.sample(property, depth - 1, walk)? {
                        members.insert(name.clone(), value);
                    }
                }
                members.into()
            }
            kind if kind == "array" || schema["items"].is_object() => self
                .sample(&schema["items"], depth, walk)?
                .into_iter()
                .collect(),
            "integer" | "number" if schema["minimum"].is_number() => {
                self.copy(&schema["minimum"])?
            }
            "integer" | "number" => json!(1),
            "boolean" => json!(true),
            "string" => of_format(word(&schema["format"])).into(),
            _ => return Ok(None),
        }))
    }
}

fn of_format(format: &str) -> &'static str {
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
