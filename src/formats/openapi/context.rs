//! The document being read, and what reading it has gathered so far.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

use super::{example, responses, servers::ServerBase, variables::ProjectVariables};
use crate::{
    formats::{draft::Format, lenient::text, reading::Reading},
    model::{Result, limits, require},
};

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

/// Why a `$ref` is not followed.
#[derive(Debug, thiserror::Error)]
enum BrokenReference {
    #[error("a `$ref` to another file or a URL is not followed. Bundle the document first.")]
    Outside,
    #[error("a `$ref` leads nowhere, so what it stands for is left out.")]
    Nowhere,
}

pub struct Context<'a> {
    pub doc: &'a Value,
    pub version: Version,
    /// Where the document was fetched from.
    pub address: Option<&'a Url>,
    /// The URL of each of its servers, as a base for relative URLs.
    pub server_bases: Vec<ServerBase>,
    /// What stands for each relative URL of a security scheme that was met.
    pub resolved_urls: HashMap<String, String>,
    pub reading: Reading,
    pub variables: ProjectVariables,
    /// How many more schemas may be visited to make examples.
    pub example_steps: usize,
    /// How many more bytes its example responses may take.
    pub response_bytes: usize,
    /// How many more schemas may be visited to declare inputs.
    schema_steps: usize,
    /// Whether the validator of inputs understands each pattern that was met.
    usable_patterns: HashMap<String, bool>,
}

impl<'a> Context<'a> {
    pub fn new(doc: &'a Value, version: Version, address: Option<&'a Url>) -> Self {
        Self {
            doc,
            version,
            address,
            server_bases: Vec::new(),
            resolved_urls: HashMap::new(),
            response_bytes: responses::BYTES_PER_DOCUMENT,
            reading: Reading::new(Format::Openapi),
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
    pub fn follow(&mut self, value: &'a Value) -> &'a Value {
        self.target_of(value).unwrap_or_else(|broken| {
            self.reading.warn(broken);
            &Value::Null
        })
    }

    /// The same with no warning, for what makes no difference to a request.
    pub fn follow_quietly(&self, value: &'a Value) -> &'a Value {
        self.target_of(value).unwrap_or(&Value::Null)
    }

    /// Whether only responses have this property.
    pub fn is_read_only(&mut self, property: &'a Value) -> bool {
        property["readOnly"] == true || self.follow(property)["readOnly"] == true
    }

    /// The description of a parameter or a schema. One beside a `$ref` beats its target's.
    pub fn description(&self, written: &'a Value) -> &'a str {
        let of_target = self.follow_quietly(written)["description"].as_str();
        let own = written["description"].as_str();
        own.or(of_target).unwrap_or_default()
    }

    fn target_of(&self, mut value: &'a Value) -> std::result::Result<&'a Value, BrokenReference> {
        for _ in 0..MOST_HOPS {
            let Some(reference) = value["$ref"].as_str() else {
                return Ok(value);
            };
            let pointer = reference.strip_prefix('#');
            let pointer = pointer.ok_or(BrokenReference::Outside)?;
            value = self.look_up(pointer).ok_or(BrokenReference::Nowhere)?;
        }
        Err(BrokenReference::Nowhere)
    }

    fn look_up(&self, pointer: &str) -> Option<&'a Value> {
        if pointer.len() > limits::EXPRESSION {
            return None;
        }
        let decoded = percent_decode_str(pointer).decode_utf8_lossy();
        self.doc.pointer(&decoded)
    }
}
