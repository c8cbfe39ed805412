//! The document being read, and what reading it has gathered so far.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::{example, variables::ProjectVariables};
use crate::{
    formats::reading::{Reading, text},
    model::{Result, limits, require},
};
use serde_json::json;
use std::collections::HashMap;

/// A longer chain of references is taken for a loop.
const MOST_HOPS: usize = 16;

/// Each takes time to compile. Those past this many are left out of the schemas of inputs.
const MOST_PATTERNS: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    Swagger2,
    OpenApi3,
}

impl Version {
    pub fn of(doc: &Value) -> Result<Self> {
        if doc.get("openapi").is_some() {
            require_major(doc, "openapi", "3")?;
            Ok(Self::OpenApi3)
        } else {
            require_major(doc, "swagger", "2")?;
            Ok(Self::Swagger2)
        }
    }
}

fn require_major(doc: &Value, key: &str, major: &str) -> Result<()> {
    require!(
        text(&doc[key]).split('.').next() == Some(major),
        "`{key}` must be a version {major}, such as {major}.0."
    );
    Ok(())
}

pub struct Context<'a> {
    pub doc: &'a Value,
    pub version: Version,
    pub reading: Reading,
    pub variables: ProjectVariables,
    /// How many more schemas may be visited to make examples.
    pub example_steps: usize,
    /// How many more may be visited to declare inputs.
    schema_steps: usize,
    /// Whether the validator of inputs understands each pattern that was met.
    usable_patterns: HashMap<String, bool>,
}

impl<'a> Context<'a> {
    pub fn new(doc: &'a Value, version: Version) -> Self {
        Self {
            doc,
            version,
            reading: Reading::new("openapi"),
            variables: ProjectVariables::default(),
            example_steps: example::STEPS_PER_DOCUMENT,
            schema_steps: example::STEPS_PER_DOCUMENT,
            usable_patterns: HashMap::new(),
        }
    }

    /// False once the document has taken too many.
    pub fn take_schema_step(&mut self) -> bool {
        self.schema_steps = self.schema_steps.saturating_sub(1);
        self.schema_steps > 0
    }

    /// Documents often hold the patterns of Java or .NET.
    pub fn is_usable_pattern(&mut self, pattern: &str) -> bool {
        if let Some(known) = self.usable_patterns.get(pattern) {
            return *known;
        }
        if pattern.len() > limits::EXPRESSION || self.usable_patterns.len() >= MOST_PATTERNS {
            return false;
        }
        let is_usable = jsonschema::validator_for(&json!({"pattern": pattern})).is_ok();
        self.usable_patterns.insert(pattern.to_owned(), is_usable);
        is_usable
    }

    /// What a `$ref` refers to, or `value` itself if it is none. A reference that leads out of the
    /// document, or nowhere, gives null and a warning.
    pub fn follow(&mut self, mut value: &'a Value) -> &'a Value {
        for _ in 0..MOST_HOPS {
            let Some(reference) = value["$ref"].as_str() else {
                return value;
            };
            let Some(pointer) = reference.strip_prefix('#') else {
                self.reading.warn(
                    "a `$ref` to another file or a URL is not followed. Bundle the document first.",
                );
                return &Value::Null;
            };
            let Some(target) = self.look_up(pointer) else {
                break;
            };
            value = target;
        }
        self.reading
            .warn("a `$ref` leads nowhere, so what it stands for is left out.");
        &Value::Null
    }

    fn look_up(&self, pointer: &str) -> Option<&'a Value> {
        if pointer.len() > limits::EXPRESSION {
            return None;
        }
        let decoded = percent_decode_str(pointer).decode_utf8_lossy();
        self.doc.pointer(&decoded)
    }
}
