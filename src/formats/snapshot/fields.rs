//! Takes two states of one thing apart into fields, and joins the chosen ones again.
//!
//! A field is as small as can be changed by itself: one script, or one member of one row.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::Value;

use super::{member, order};
use crate::{
    formats::lenient::{entries, list, text, word},
    model::{Uuid, json},
};

/// A merge brings changes from its source to its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Source,
    Target,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Source => Self::Target,
            Self::Target => Self::Source,
        }
    }
}

/// One place where the two sides differ.
pub struct Difference<'a> {
    /// The thing.
    pub id: Uuid,
    /// Such as `["query", "limit", "value"]`. It is empty for the whole thing.
    pub path: &'a [String],
    pub aspect: Aspect,
    pub source: Option<&'a Value>,
    pub target: Option<&'a Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Value,
    /// The order of the rows at the path, or with no path that of the things inside. Each side
    /// is a list of the keys or ids that both have.
    Order,
}

impl Difference<'_> {
    pub fn value_of(&self, side: Side) -> Option<&Value> {
        match side {
            Side::Source => self.source,
            Side::Target => self.target,
        }
    }

    /// Whether only one side has the thing.
    pub fn is_existence(&self) -> bool {
        self.path.is_empty() && self.aspect == Aspect::Value
    }

    /// Whether only one side has a thing, a variable or an upload.
    pub fn is_holding(&self) -> bool {
        self.is_existence() || matches!(self.steps()[..], [member::VARIABLES | member::UPLOADS, _])
    }

    pub fn steps(&self) -> Vec<&str> {
        self.path.iter().map(String::as_str).collect()
    }
}

/// Says which side's value the result gets.
pub type Choose<'a> = dyn FnMut(&Difference) -> Side + 'a;

/// How the value at a path is taken apart.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Whole,
    /// An object that must be there on both sides, with one `type`, to be taken apart.
    Record,
    /// An object for which being absent is being empty.
    Options,
    Rows,
    /// Rows whose order means nothing.
    Set,
}

fn shape_at(path: &[String]) -> Shape {
    let steps: Vec<&str> = path.iter().map(String::as_str).collect();
    match steps[..] {
        [] | ["auth" | "body" | "clientCertificate"] => Shape::Record,
        ["scripts" | "settings"] => Shape::Options,
        ["path" | "query" | "headers" | "captures" | "assertions" | "examples"] => Shape::Rows,
        ["body", "fields"] => Shape::Rows,
        [member::VARIABLES | member::UPLOADS] => Shape::Set,
        [member::UPLOADS, _] => Shape::Whole,
        [_, _] | ["body", "fields", _] if holds_rows(&path[..path.len() - 1]) => Shape::Record,
        _ => Shape::Whole,
    }
}

fn holds_rows(path: &[String]) -> bool {
    matches!(shape_at(path), Shape::Rows | Shape::Set)
}

/// The parts of the value at a path, in order and by their keys.
pub fn parts<'a>(path: &[String], value: &'a Value) -> IndexMap<String, &'a Value> {
    match shape_at(path) {
        Shape::Whole => IndexMap::new(),
        Shape::Record | Shape::Options => entries(value)
            .map(|(name, member)| (name.clone(), member))
            .collect(),
        Shape::Rows | Shape::Set => rows_by_key(list(value)),
    }
}

/// Of several rows with one name, the later ones are numbered.
fn rows_by_key(rows: &[Value]) -> IndexMap<String, &Value> {
    let mut counts: IndexMap<String, usize> = IndexMap::new();
    let mut by_key = IndexMap::new();

    for row in rows {
        let name = row_name(row);
        let count = counts.entry(name.clone()).or_insert(1);

        let mut key = name.clone();
        while by_key.contains_key(&key) {
            *count += 1;
            key = format!("{name} ({count})");
        }
        by_key.insert(key, row);
    }
    by_key
}

/// Rows of one name are paired in their order, which is a guess if one side has more of them.
fn can_pair_rows(source: &[Value], target: &[Value]) -> bool {
    let count_names = |rows: &[Value]| {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for row in rows {
            *counts.entry(row_name(row)).or_default() += 1;
        }
        counts
    };

    let of_target = count_names(target);
    count_names(source)
        .iter()
        .all(|(name, count)| of_target.get(name).is_none_or(|other| other == count))
}

fn row_name(row: &Value) -> String {
    if !row.is_object() {
        return text(row);
    }
    if row["op"].is_null() {
        return text(&row["name"]);
    }

    let mut assertion = vec![word(&row["from"]), word(&row["expr"]), word(&row["op"])];
    assertion.retain(|word| !word.is_empty());
    assertion.join(" ")
}

/// Merges the fields of one thing.
pub struct FieldMerge<'a, 'b> {
    id: Uuid,
    path: Vec<String>,
    choose: &'a mut Choose<'b>,
}

impl<'a, 'b> FieldMerge<'a, 'b> {
    pub fn new(id: Uuid, choose: &'a mut Choose<'b>) -> Self {
        let path = Vec::new();
        Self { id, path, choose }
    }

    pub fn merge(&mut self, source: Option<&Value>, target: Option<&Value>) -> Option<Value> {
        if source == target {
            return target.cloned();
        }

        let shape = shape_at(&self.path);
        let is_divisible = match (shape, source, target) {
            (Shape::Whole, ..) => false,
            (Shape::Record, Some(source), Some(target)) => source["type"] == target["type"],
            (Shape::Record, ..) => false,
            (Shape::Rows, Some(source), Some(target)) => can_pair_rows(list(source), list(target)),
            (Shape::Options | Shape::Rows | Shape::Set, ..) => true,
        };
        if is_divisible {
            return self.merge_parts(
                shape,
                source.unwrap_or(&Value::Null),
                target.unwrap_or(&Value::Null),
            );
        }

        match self.ask(Aspect::Value, source, target) {
            Side::Source => source.cloned(),
            Side::Target => target.cloned(),
        }
    }

    fn merge_parts(&mut self, shape: Shape, source: &Value, target: &Value) -> Option<Value> {
        let source_parts = parts(&self.path, source);
        let target_parts = parts(&self.path, target);
        let source_keys: Vec<String> = source_parts.keys().cloned().collect();
        let target_keys: Vec<String> = target_parts.keys().cloned().collect();

        let mut keys = match shape {
            Shape::Rows => self.merge_order(&source_keys, &target_keys),
            _ => order::interleave(&target_keys, &source_keys),
        };
        if shape == Shape::Set {
            keys.sort_by_cached_key(|key| key.to_ascii_lowercase());
        }

        let mut merged = json::Object::new();
        for key in keys {
            self.path.push(key.clone());
            let part = self.merge(
                source_parts.get(&key).copied(),
                target_parts.get(&key).copied(),
            );
            self.path.pop();
            merged.extend(part.map(|part| (key, part)));
        }

        match shape {
            Shape::Whole | Shape::Record => Some(merged.into()),
            _ if merged.is_empty() => None,
            Shape::Options => Some(merged.into()),
            Shape::Rows | Shape::Set => Some(merged.into_values().collect()),
        }
    }

    /// The keys of both sides. It asks only if those that both have stand in different orders.
    pub fn merge_order<K: order::Key>(&mut self, source: &[K], target: &[K]) -> Vec<K> {
        let as_json = |keys: Vec<&K>| -> Value { keys.iter().map(|key| key.to_string()).collect() };
        let of_source = order::shared(source, target);
        let of_target = order::shared(target, source);

        let mut leader = Side::Target;
        if of_source != of_target {
            leader = self.ask(
                Aspect::Order,
                Some(&as_json(of_source)),
                Some(&as_json(of_target)),
            );
        }

        match leader {
            Side::Source => order::interleave(source, target),
            Side::Target => order::interleave(target, source),
        }
    }

    fn ask(&mut self, aspect: Aspect, source: Option<&Value>, target: Option<&Value>) -> Side {
        (self.choose)(&Difference {
            id: self.id,
            path: &self.path,
            aspect,
            source,
            target,
        })
    }
}
