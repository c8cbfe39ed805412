//! The value that an assertion expects, and what it can be equal to.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    compare,
    failure::{Failure, Relation},
};
use crate::{
    engine::checks::extract::as_text,
    model::{Source, template},
};

/// How the `value` of an assertion was written.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum TypedAs {
    /// As JSON other than a string.
    Json,
    /// As a string with no placeholder in it.
    Text,
    /// As a string with a placeholder. A variable has no type, so this stands both for its text and
    /// for the JSON that the text spells.
    Placeholder,
}

impl TypedAs {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::String(text) if template::has_placeholder(text) => Self::Placeholder,
            Value::String(_) => Self::Text,
            _ => Self::Json,
        }
    }
}

pub struct Expected<'a> {
    pub text: &'a str,
    /// Whether it equals a string that reads as `text` does.
    stands_for_string: bool,
    /// It stands for no number, whatever it spells.
    is_only_text: bool,
    /// The JSON that it stands for as well, or instead.
    json: Option<Value>,
}

impl<'a> Expected<'a> {
    /// Only a JSON body has types. A header is always text, so it can equal the number `3`.
    pub fn new(text: &'a str, typed_as: TypedAs, compared_with: Source) -> Self {
        let types_count = compared_with == Source::Json;
        let is_only_json = types_count && typed_as == TypedAs::Json;
        let is_only_text = types_count && typed_as == TypedAs::Text;

        Self {
            text,
            stands_for_string: !is_only_json,
            is_only_text,
            json: if is_only_text {
                None
            } else {
                serde_json::from_str(text).ok()
            },
        }
    }

    /// For `exists`, whose value `false` turns it round.
    pub fn asks_for_absence(&self) -> bool {
        self.text.trim() == "false"
    }

    /// Whether it is text that a reader of a message would take for JSON, such as `42`.
    pub fn is_text_that_spells_json(&self) -> bool {
        self.is_only_text && serde_json::from_str::<Value>(self.text).is_ok()
    }

    /// How a number that was found stands to this one.
    pub fn order_of(&self, actual: &Value) -> Result<Ordering, Failure> {
        let actual = as_text(actual.clone());
        let order = compare::numbers(&actual, self.text).ok_or(Failure::NotNumbers)?;
        if self.is_only_text {
            return Err(Failure::NumberInQuotes);
        }
        Ok(order)
    }

    pub fn equals(&self, actual: &Value) -> bool {
        match (actual, &self.json) {
            (Value::String(actual), _) => self.stands_for_string && actual == self.text,
            (_, Some(expected)) => compare::same(actual, expected),
            (_, None) => false,
        }
    }

    /// Whether it is an item of an array, a key or some members of an object, or a substring.
    pub fn is_contained_in(&self, actual: &Value) -> bool {
        match actual {
            Value::Array(items) => items.iter().any(|item| self.equals(item)),
            Value::Object(members) => match &self.json {
                Some(Value::Object(wanted)) => compare::has_members(members, wanted),
                _ => members.contains_key(self.text),
            },
            _ => as_text(actual.clone()).contains(self.text),
        }
    }

    /// What `contains` means for this value, for the wording of a failure.
    pub fn containment_in(&self, actual: &Value) -> Relation {
        let expects_members = self.json.as_ref().is_some_and(Value::is_object);
        if actual.is_object() && !expects_members {
            Relation::HaveKey
        } else {
            Relation::Contain
        }
    }
}
