//! What is remembered between two syncs.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::labels;
use crate::{
    formats::snapshot::{Base, Difference, Snapshot},
    model::Uuid,
};

/// What a project, or a folder that was imported into one, keeps of the document that it follows.
#[derive(Default, Serialize, Deserialize)]
pub struct SpecRecord {
    /// Where the document was last fetched from.
    pub url: Option<String>,
    pub(super) base: Base,
    /// The requests whose operations are gone. Each is deprecated once, so that a person can undo it.
    pub(super) dropped: HashSet<Uuid>,
    pub(super) declined: Declined,
}

/// The conflicts that the last sync left. They are not reported again, but a sync of the same
/// document can still take them.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Declined {
    document: Uuid,
    pub(super) places: HashSet<Place>,
}

impl Declined {
    pub fn forget_unless_of(&mut self, document: Uuid) {
        if self.document != document {
            self.document = document;
            self.places.clear();
        }
    }
}

#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Place {
    id: Uuid,
    path: Vec<String>,
}

impl Place {
    pub fn of(difference: &Difference) -> Self {
        Self {
            id: difference.id,
            path: difference.path.to_vec(),
        }
    }
}

impl SpecRecord {
    /// `imported` holds what the import of a document has made.
    pub fn of_import(imported: &Snapshot) -> Self {
        Self {
            base: Base::new(imported, &labels::of_all(imported)),
            ..Self::default()
        }
    }
}
