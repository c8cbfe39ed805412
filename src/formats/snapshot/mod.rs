//! A project in a form that can be compared and merged, whether it comes from the database, from a
//! folder of files or from an OpenAPI document.
//!
//! ```text
//! source ─ identify ─┐
//!                    ├─ merge, which asks about each Difference ─ merged ─ Report
//! target ────────────┘
//! ```
//!
//! The merge knows nothing of history. Whoever answers it may look a difference up in a [`Base`].

mod base;
mod defaults;
mod entry;
mod fields;
mod identity;
mod merge;
mod order;
mod report;
mod stored;

use std::collections::HashMap;

use indexmap::IndexMap;
use sha2::{Digest, Sha256};

pub use self::{
    base::Base,
    entry::{Entry, member},
    fields::{Aspect, Difference, Side},
    identity::{Label, Labels, identify},
    merge::merge,
    order::longest_rising,
    report::{Report, compare},
};
use crate::model::{Kind, Upload, Uuid, limits, new_id};

#[derive(Clone, Default)]
pub struct Snapshot {
    /// The project, and its environments, folders and requests. Siblings stand in their order.
    pub things: IndexMap<Uuid, Entry>,
    /// By [`content_id`], which is also what the things call them.
    pub uploads: HashMap<Uuid, Upload>,
}

/// The things outside a project that its snapshot can name, with their ids.
#[derive(Default)]
pub struct WorkspaceNames {
    pub environments: HashMap<String, Uuid>,
    pub libraries: HashMap<String, Uuid>,
}

/// The folders and requests directly inside each folder, in order. Those at the top are under `None`.
pub type Children = HashMap<Option<Uuid>, Vec<Uuid>>;

impl Snapshot {
    pub fn ids_of(&self, kind: Kind) -> impl Iterator<Item = Uuid> {
        let things = self.things.iter();
        things
            .filter(move |(_, entry)| entry.kind == kind)
            .map(|(id, _)| *id)
    }

    pub fn project_id(&self) -> Option<Uuid> {
        self.ids_of(Kind::Project).next()
    }

    pub fn children(&self) -> Children {
        let mut children = Children::new();
        for (id, entry) in &self.things {
            if entry.kind.has_position() {
                children.entry(entry.folder()).or_default().push(*id);
            }
        }
        children
    }

    /// The project, its environments, and then its tree, depth first.
    pub fn in_order(&self) -> Vec<Uuid> {
        let mut ids: Vec<Uuid> = self.ids_of(Kind::Project).collect();
        ids.extend(self.ids_of(Kind::Environment));

        let mut children = self.children();
        let mut pending = children.remove(&None).unwrap_or_default();
        pending.reverse();
        while let Some(id) = pending.pop() {
            ids.push(id);
            let inside = children.remove(&Some(id)).unwrap_or_default();
            pending.extend(inside.into_iter().rev());
        }
        ids
    }

    /// The folders around a thing, from the nearest. It stops past the limit, so a loop ends too.
    pub fn folders_around(&self, id: Uuid) -> impl Iterator<Item = Uuid> {
        let folder_of = |id: &Uuid| self.things.get(id)?.folder();
        std::iter::successors(folder_of(&id), folder_of).take(limits::NESTING + 1)
    }

    /// The names of those folders, from the top.
    pub fn folder_names(&self, id: Uuid) -> Vec<String> {
        let folders = self
            .folders_around(id)
            .filter_map(|id| self.things.get(&id));
        let mut names: Vec<_> = folders.map(|folder| folder.name().to_owned()).collect();
        names.reverse();
        names
    }

    /// Such as `Orders / Create`, for a message.
    pub fn place(&self, id: Uuid) -> String {
        let mut names = self.folder_names(id);
        names.extend(self.things.get(&id).map(|entry| entry.name().to_owned()));
        names.join(" / ")
    }

    /// Gives things other ids, also where they are referred to.
    pub fn replace_ids(&mut self, new_ids: &HashMap<Uuid, Uuid>) {
        let replaced = |id: Uuid| new_ids.get(&id).copied().unwrap_or(id);

        for (id, mut entry) in std::mem::take(&mut self.things) {
            for link in [member::FOLDER, member::ENVIRONMENT] {
                entry.set_link(link, entry.link(link).map(replaced));
            }
            self.things.insert(replaced(id), entry);
        }
    }

    /// A fresh id for each thing that `stored` lacks, by its provisional one.
    pub fn ids_for_new_things(&self, stored: &Self) -> HashMap<Uuid, Uuid> {
        let mut ids = self.in_order();
        ids.retain(|id| !stored.things.contains_key(id));
        ids.into_iter().map(|id| (id, new_id())).collect()
    }
}

/// Two uploads with this id are interchangeable, in whichever project they are.
pub fn content_id(upload: &Upload) -> Uuid {
    let name = upload.name.as_bytes();
    id_of(&[name, upload.content_type.as_bytes(), &upload.content])
}

/// An id that depends on these parts alone.
pub fn id_of(parts: &[&[u8]]) -> Uuid {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_be_bytes());
        hash.update(part);
    }

    let mut bytes = [0; 16];
    bytes.copy_from_slice(&hash.finalize()[..16]);
    uuid::Builder::from_custom_bytes(bytes).into_uuid()
}
