//! One file, read as JSON. Each scalar becomes what the schema wants in its place, so `0042` or `no`
//! stays text where text belongs.

use serde_json::{Number, Value};

use super::{
    schema::Schema,
    yaml::{self, Content, Fault, Node},
};
use crate::{
    formats::{draft::quotable, text},
    model::{Code, Error, Kind, Notice, Result, json::Object},
};

const NOTHING: [&str; 5] = ["", "~", "null", "Null", "NULL"];

pub struct Document<'a> {
    pub path: &'a str,
    pub members: Object,
    top: Node,
}

impl<'a> Document<'a> {
    pub fn read(path: &'a str, kind: Kind, bytes: &[u8]) -> Result<Self> {
        let in_file = |fault: Fault| fault_at(path, fault.line, &fault.cause);
        let text =
            text::decode(bytes).map_err(|error| Error::Invalid(format!("{path}: {error}")))?;
        let top = yaml::read(&text).map_err(in_file)?;

        if kind == Kind::Project {
            check_version(&top).map_err(in_file)?;
        }
        let members = match to_json(&top, Schema::of(kind)).map_err(in_file)? {
            Value::Object(members) => members,
            _ => Object::new(),
        };
        Ok(Self { path, members, top })
    }

    /// An error at a field such as `variables[2].value`, or as near to it as the file has.
    pub fn fault(&self, field: &str, cause: impl AsRef<str>) -> Error {
        fault_at(self.path, self.line_of(field), cause.as_ref())
    }

    pub fn warning(&self, code: Code, field: &str, cause: impl AsRef<str>) -> Notice {
        Notice::new(code, self.fault(field, cause).to_string())
    }

    /// Places an error of the model, which starts with the field that it is about.
    pub fn place(&self, error: &Error) -> Error {
        let cause = error.to_string();
        let field = cause.split('`').nth(1).unwrap_or_default();
        self.fault(field, &cause)
    }

    fn line_of(&self, field: &str) -> usize {
        let mut node = &self.top;

        for step in field.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
            let inner = match &node.content {
                Content::Members(members) => members.get(step),
                Content::List(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
                Content::Bare(_) | Content::Text(_) => None,
            };
            match inner {
                Some(inner) => node = inner,
                None => break,
            }
        }
        node.line
    }
}

fn fault_at(path: &str, line: usize, cause: &str) -> Error {
    Error::Invalid(format!("{path}, line {line}: {cause}"))
}

/// This comes first, since a newer version may have fields that are unknown here.
fn check_version(top: &Node) -> Result<(), Fault> {
    let Content::Members(members) = &top.content else {
        return Ok(());
    };
    let Some(given) = members.get("hushpost") else {
        return Ok(());
    };

    let known = super::VERSION;
    let cause = match to_json(given, Schema::ANY)?.as_u64() {
        Some(version) if (1..=known).contains(&version) => return Ok(()),
        Some(version) if version > known => format!(
            "The files have version {version}, and this hushpost reads up to version {known}. Upgrade it."
        ),
        _ => format!("`hushpost` must be the format's version, which is {known}."),
    };
    Err(Fault::new(given.line, cause))
}

fn to_json(node: &Node, schema: Schema) -> Result<Value, Fault> {
    let value = match &node.content {
        Content::Text(text) => text.as_str().into(),
        Content::Bare(text) => bare_value(text, schema),
        Content::List(items) => {
            let item_schema = schema.item();
            let items = items.iter().map(|item| to_json(item, item_schema));
            items.collect::<Result<_, _>>()?
        }
        Content::Members(members) => {
            let schema = match members.get("type").map(|name| &name.content) {
                Some(Content::Bare(name) | Content::Text(name)) => schema.of_type(name),
                _ => schema,
            };

            let mut object = Object::new();
            for (name, member) in members {
                let Some(member_schema) = schema.member(name) else {
                    let cause = format!("`{}` is not a known field here.", quotable(name));
                    return Err(Fault::new(member.line, cause));
                };

                // A field with nothing after it has its default.
                let value = to_json(member, member_schema)?;
                if !value.is_null() || member_schema.allows_any() {
                    object.insert(name.clone(), value);
                }
            }
            object.into()
        }
    };

    check_type(&value, schema).map_err(|cause| Fault::new(node.line, cause))?;
    Ok(value)
}

fn bare_value(text: &str, schema: Schema) -> Value {
    let wants_text = schema.allows("string");
    if NOTHING.contains(&text) && (!wants_text || schema.allows("null")) {
        return Value::Null;
    }
    if wants_text {
        return text.into();
    }

    let wants_boolean = schema.allows("boolean");
    match text.to_ascii_lowercase().as_str() {
        "true" => true.into(),
        "false" => false.into(),
        "yes" | "on" if wants_boolean => true.into(),
        "no" | "off" if wants_boolean => false.into(),
        _ => text
            .parse::<Number>()
            .map_or_else(|_| text.into(), Value::Number),
    }
}

fn check_type(value: &Value, schema: Schema) -> Result<(), String> {
    let fits = match value {
        Value::Null => true,
        Value::Bool(_) => schema.allows("boolean"),
        Value::Number(_) => schema.allows("number") || schema.allows("integer"),
        Value::String(_) => schema.allows("string"),
        Value::Array(_) => schema.allows("array"),
        Value::Object(_) => schema.allows("object"),
    };
    if fits || schema.allows_any() {
        return Ok(());
    }

    let wanted = match schema.types().find(|json_type| *json_type != "null") {
        Some("boolean") => "`true` or `false`",
        Some("integer" | "number") => "a number",
        Some("array") => "a list, each item of which starts with `- `",
        Some("object") => "a set of fields, each written as `name: value`",
        _ => "text. Put quotes around it, or write it as a block after `|`",
    };
    Err(format!("This must be {wanted}."))
}
