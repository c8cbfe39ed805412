//! What the readers share: lenient access to a document, places for warnings, and a cap on what a file may grow to.

use serde_json::Value;

use super::draft::Draft;
use crate::model::{Code, Result, limits, require};

/// A string as it is, null as nothing, and anything else as JSON. YAML makes numbers of much that is meant as text.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub fn word(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The first of them that is not blank.
pub fn first_text<const N: usize>(values: [&Value; N]) -> Option<String> {
    values
        .into_iter()
        .map(text)
        .find(|text| !text.trim().is_empty())
}

/// A draft, and the place in the file that is being read.
pub struct Reading {
    pub draft: Draft,
    pub place: String,
    /// The bytes that may still be made by copying one part of the file to many items.
    room: usize,
}

impl Reading {
    pub fn new(format: &'static str) -> Self {
        Self {
            draft: Draft {
                format,
                ..Draft::default()
            },
            place: String::new(),
            room: 2 * limits::IMPORT,
        }
    }

    /// Says that something here is not carried over, unless that was just said.
    pub fn warn(&mut self, message: impl std::fmt::Display) {
        let whole = format!("{}: {message}", self.place);
        if !self
            .draft
            .warnings
            .iter()
            .rev()
            .take(8)
            .any(|earlier| earlier.message == whole)
        {
            self.draft.warn(Code::NotImported, &self.place, message);
        }
    }

    /// Accounts for a copy, so that a small file cannot ask for a huge project.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        require!(
            bytes <= self.room,
            "{}: the parts that this file repeats add up to more than {} MiB. Import it in pieces.",
            self.place,
            (2 * limits::IMPORT) >> 20
        );
        self.room -= bytes;
        Ok(())
    }
}
