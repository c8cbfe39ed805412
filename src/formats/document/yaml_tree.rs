//! A YAML document whose values know where they stand in the text.
//!
//! The library turns `1.10` into the float 1.1. A value's place is what gives its spelling back.

use std::{fmt, ops::Range};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::{Number, Value};
use serde_path_to_error::{Path, Segment};
use serde_saphyr::Spanned;

/// What starts with one of these is a number to YAML, but more likely a telephone number or a code.
const STARTS_OF_TEXT: [&str; 3] = ["+", "0x", "0o"];

pub struct YamlTree {
    content: Content,
    line: u64,
    bytes: Range<usize>,
}

enum Content {
    Scalar(Value),
    List(Vec<YamlTree>),
    Mapping(Vec<(String, YamlTree)>),
}

impl YamlTree {
    /// `source` is the text that it was parsed from.
    pub fn into_value(self, source: &str) -> Value {
        match self.content {
            Content::Scalar(Value::Number(number)) => {
                let typed = source.get(self.bytes).unwrap_or_default();
                as_typed(typed).unwrap_or(Value::Number(number))
            }
            Content::Scalar(other) => other,
            Content::List(items) => {
                let items = items.into_iter();
                items.map(|item| item.into_value(source)).collect()
            }
            Content::Mapping(members) => members
                .into_iter()
                .map(|(name, member)| (name, member.into_value(source)))
                .collect(),
        }
    }

    /// The line of the value at `path`, or of the innermost value that is on the way to it.
    pub fn line_of(&self, path: &Path) -> u64 {
        let mut tree = self;
        for segment in path {
            match tree.child(segment) {
                Some(child) => tree = child,
                None => break,
            }
        }
        tree.line
    }

    fn child(&self, segment: &Segment) -> Option<&Self> {
        match (&self.content, segment) {
            (Content::List(items), Segment::Seq { index }) => items.get(*index),
            (Content::Mapping(members), Segment::Map { key }) => {
                let (_, member) = members.iter().rfind(|(name, _)| name == key)?;
                Some(member)
            }
            _ => None,
        }
    }
}

/// `None` for a number that JSON has to spell in another way, such as `.5`.
fn as_typed(typed: &str) -> Option<Value> {
    if STARTS_OF_TEXT.iter().any(|start| typed.starts_with(start)) {
        return Some(typed.into());
    }
    typed.parse::<Number>().ok().map(Value::Number)
}

impl<'de> Deserialize<'de> for YamlTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = Spanned::<Content>::deserialize(deserializer)?;

        let span = spanned.defined.span();
        let start = span.byte_offset().unwrap_or_default() as usize;
        let length = span.byte_len().unwrap_or_default() as usize;
        Ok(Self {
            content: spanned.value,
            line: spanned.referenced.line(),
            bytes: start..start + length,
        })
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ContentVisitor)
    }
}

struct ContentVisitor;

impl<'de> Visitor<'de> for ContentVisitor {
    type Value = Content;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Content, E> {
        Ok(Content::Scalar(Value::Null))
    }

    fn visit_none<E>(self) -> Result<Content, E> {
        Ok(Content::Scalar(Value::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_i128<E>(self, value: i128) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_u128<E>(self, value: u128) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_string<E>(self, value: String) -> Result<Content, E> {
        Ok(Content::Scalar(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Content, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        Ok(Content::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Content, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = access.next_entry()? {
            members.push(member);
        }
        Ok(Content::Mapping(members))
    }
}
