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
    find::Finder,
    needles::{LastFinder, Needles, SHORT},
    record::{Attempt, Redactor},
};
use super::{Archived, Keyring};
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

impl Redacted<Execution> {
    pub fn warn_not_stored(&mut self) {
        let message = "This execution happened, but it and its outputs could not be stored.";
        self.0.warnings.push(Notice::new(Code::NotStored, message));
    }
}

/// An execution as history and reports show it.
pub struct Record(Redacted<Execution>);

impl Deref for Record {
    type Target = Execution;

    fn deref(&self) -> &Execution {
        &self.0
    }
}

impl Record {
    /// The bytes of its texts that can be long.
    pub fn size(&self) -> usize {
        let response = self
            .response
            .as_ref()
            .and_then(|response| response.body.as_ref());
        let console = self.console.iter().map(|line| &line.text);
        self.request
            .body
            .iter()
            .chain(response)
            .chain(console)
            .map(String::len)
            .sum()
    }

    pub fn archive(self, keyring: &Keyring) -> Redacted<Archived> {
        Redacted(keyring.archive(self.0.0))
    }
}
