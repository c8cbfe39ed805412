//! Redacts what comes back, by searching it for every secret in reach, in every form that it may take.

mod decode;
mod find;
mod needles;
mod record;
mod stream;
#[cfg(test)]
mod tests;

use std::ops::Deref;

use serde::Serialize;

pub use self::stream::StreamMask;
pub(super) use self::{
    needles::{Needles, SHORT},
    record::{Attempt, Redactor},
};
use super::Archived;
use crate::model::{Code, Execution, Notice};

/// Only the redactor can make one, so whatever takes this type cannot be handed unredacted text.
#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Redacted<T>(T);

impl<T> Deref for Redacted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Redacted<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl Redacted<Execution> {
    pub fn warn_not_stored(&mut self) {
        let message = "This execution happened, but it and its outputs could not be stored.";
        self.0.warnings.push(Notice::new(Code::NotStored, message));
    }
}

/// The two records of an execution.
pub struct Records {
    /// For the caller: it shows their plain overrides, and tokens that nothing captured.
    pub reply: Redacted<Execution>,
    pub stored: Redacted<Archived>,
}
