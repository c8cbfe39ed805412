//! Outside a JSON body all goes out as text. This says which values a text spells, for a schema.
//!
//! A text is read as a number or a boolean only if the schema speaks of that kind. Otherwise `-1`
//! would fit `{"pattern": "^[a-z]+$"}`, which says nothing against a number.

use serde_json::Value;

const COMBINERS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    Number,
    Boolean,
    List,
    Object,
}

impl Kind {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::String(_) => Some(Self::Text),
            Value::Number(_) => Some(Self::Number),
            Value::Bool(_) => Some(Self::Boolean),
            Value::Array(_) => Some(Self::List),
            Value::Object(_) => Some(Self::Object),
            Value::Null => None,
        }
    }

    fn type_names(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["string"],
            Self::Number => &["number", "integer"],
            Self::Boolean => &["boolean"],
            Self::List => &["array"],
            Self::Object => &["object"],
        }
    }

    /// The keywords that apply to this kind alone.
    fn keywords(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["pattern", "minLength", "maxLength"],
            Self::Number => &[
                "minimum",
                "maximum",
                "exclusiveMinimum",
                "exclusiveMaximum",
                "multipleOf",
            ],
            Self::Boolean => &[],
            Self::List => &["items", "minItems", "maxItems", "uniqueItems"],
            Self::Object => &["properties"],
        }
    }
}

/// The values that must fit, each with the readings of which one is enough.
pub fn values(texts: &[String], schema: &Value) -> Vec<Vec<Value>> {
    if !speaks_of(schema, Kind::List) {
        // A schema that names another type takes one value, and no list of them.
        let takes_each = texts.len() == 1 || (!texts.is_empty() && schema.get("type").is_none());
        if !takes_each {
            return vec![vec![texts.into()]];
        }
        return texts.iter().map(|text| readings(text, schema)).collect();
    }

    let item_schemas = alternatives(schema)
        .into_iter()
        .map(|one| one["items"].clone());
    let of_items = serde_json::json!({"anyOf": item_schemas.collect::<Vec<_>>()});
    let mut spelled = Vec::new();
    let mut as_texts = Vec::new();
    for text in texts {
        let of_text = readings(text, &of_items);
        spelled.extend(of_text.first().cloned());
        as_texts.extend(of_text.last().cloned());
    }

    let mut of_list = vec![spelled.into(), as_texts.into()];
    // A schema may take one value as well as a list.
    if let [text] = texts {
        let fits_by_kind = |value: &Value| {
            Kind::of(value).is_some_and(|kind| kind != Kind::List && speaks_of(schema, kind))
        };
        of_list.extend(readings(text, schema).into_iter().filter(fits_by_kind));
    }
    vec![of_list]
}

/// What the text spells comes first, and the text itself last.
fn readings(text: &str, schema: &Value) -> Vec<Value> {
    let is_wanted = |value: &Value| {
        Kind::of(value).is_some_and(|kind| kind != Kind::Text && speaks_of(schema, kind))
    };
    let parsed = serde_json::from_str(text)
        .ok()
        .filter(|_| text.trim() == text);
    let mut readings = Vec::from_iter(parsed.filter(is_wanted));
    if readings.is_empty() || speaks_of(schema, Kind::Text) {
        readings.push(text.into());
    }
    readings
}

fn speaks_of(schema: &Value, kind: Kind) -> bool {
    alternatives(schema).into_iter().any(|one| {
        let is_its_name = |name: &Value| kind.type_names().iter().any(|own| name == own);
        let is_of_kind = |value: &Value| Kind::of(value) == Some(kind);
        one_or_many(&one["type"]).iter().any(is_its_name)
            || one_or_many(&one["enum"]).iter().any(is_of_kind)
            || is_of_kind(&one["const"])
            || kind
                .keywords()
                .iter()
                .any(|keyword| one.get(keyword).is_some())
    })
}

/// A schema, and all that it combines at any depth.
fn alternatives(schema: &Value) -> Vec<&Value> {
    let mut found = vec![schema];
    let mut next = 0;
    while let Some(&current) = found.get(next) {
        for combiner in COMBINERS {
            found.extend(current[combiner].as_array().into_iter().flatten());
        }
        next += 1;
    }
    found
}

fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        single => std::slice::from_ref(single),
    }
}
