//! What the parts of the reader know about the item that they are reading.

use std::fmt::Display;

use crate::{
    formats::draft::{Draft, Purpose},
    model::Code,
};

pub struct ItemContext<'a> {
    pub draft: &'a mut Draft,
    /// The way to the item, such as `Orders / Create`.
    pub place: &'a str,
    pub purpose: Purpose,
}

impl ItemContext<'_> {
    /// Warns that something of the item is left out or will behave differently.
    pub fn warn(&mut self, message: impl Display) {
        self.draft.warn(Code::NotImported, self.place, message);
    }

    /// The same for a request that is left out, which a run must not pass over.
    pub fn warn_of_gap(&mut self, message: impl Display) {
        self.draft.warn_of_gap(self.place, message);
    }

    /// The same for a loss that makes no difference to a run.
    pub fn warn_if_stored(&mut self, message: impl Display) {
        if self.purpose == Purpose::Store {
            self.warn(message);
        }
    }
}
