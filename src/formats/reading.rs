//! The state of one reading of a file.

use std::fmt::Display;

use super::draft::{Draft, Format, Node};
use crate::model::{Code, Result, limits, require};

/// How many bytes a reader may make by copying one part of a file to many items.
const MAX_COPIED_BYTES: usize = 2 * limits::IMPORT;

/// About what a row takes in memory beside its texts.
pub const ROW_OVERHEAD: usize = 100;

/// How many of the latest warnings a new one is compared with, so as not to repeat them.
const RECENT_WARNINGS: usize = 8;

/// A draft that is being filled, and the place in the file that is being read.
pub struct Reading {
    pub draft: Draft,
    pub place: String,
    copied_bytes: usize,
}

impl Reading {
    pub fn new(format: Format) -> Self {
        Self {
            draft: Draft::new(format),
            place: String::new(),
            copied_bytes: 0,
        }
    }

    pub fn into_draft(self, project: Node) -> Draft {
        Draft {
            project: Some(project),
            ..self.draft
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
