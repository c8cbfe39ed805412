//! What the readers share: lenient access to a document, and the state of one reading.

use std::fmt::Display;

use serde_json::Value;

use super::draft::Draft;
use crate::model::{Code, Result, limits, require};

/// How many bytes a reader may make by copying one part of a file to many items.
const MAX_COPIED_BYTES: usize = 2 * limits::IMPORT;

/// How many of the latest warnings a new one is compared with, so as not to repeat them.
const RECENT_WARNINGS: usize = 8;

/// A string as it is, `null` as empty text, and anything else as JSON.
///
/// YAML makes numbers and booleans of much that is meant as text.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A string as it is, and anything else as empty text.
pub fn word(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of an array. Anything else has none.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object. Anything else has none.
pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The text of the first value that is not blank.
pub fn first_text<const N: usize>(values: [&Value; N]) -> Option<String> {
    let mut texts = values.into_iter().map(text);
    texts.find(|text| !text.trim().is_empty())
}

/// A draft that is being filled, and the place in the file that is being read.
pub struct Reading {
    pub draft: Draft,
    pub place: String,
    copied_bytes: usize,
}

impl Reading {
    pub fn new(format: &'static str) -> Self {
        Self {
            draft: Draft {
                format,
                ..Draft::default()
            },
            place: String::new(),
            copied_bytes: 0,
        }
    }

    /// Warns that something at this place is not carried over, unless that was just said.
    pub fn warn(&mut self, message: impl Display) {
        let whole_message = format!("{}: {message}", self.place);
        let mut recent = self.draft.warnings.iter().rev().take(RECENT_WARNINGS);
        if recent.any(|warning| warning.message == whole_message) {
            return;
        }

        self.draft.warn(Code::NotImported, &self.place, message);
    }

    /// Counts a copy against the limit, so that a small file cannot ask for a huge project.
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        let total = self.copied_bytes.saturating_add(bytes);
        require!(
            total <= MAX_COPIED_BYTES,
            "{}: the parts that this file repeats add up to more than {} MiB. Import it in pieces.",
            self.place,
            MAX_COPIED_BYTES >> 20
        );

        self.copied_bytes = total;
        Ok(())
    }
}
