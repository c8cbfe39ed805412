//! The one comparison of two projects. It joins them, and asks wherever they differ.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;

use super::{
    Entry, Snapshot,
    fields::{Choose, FieldMerge},
    member,
};
use crate::model::{Kind, Uuid};

pub struct Merged {
    pub snapshot: Snapshot,
    /// The folders that were to be removed, and stay because something in them does.
    pub kept_folders: Vec<Uuid>,
    /// The folders that the two sides have moved into each other. They stand as in the source.
    pub looped_folders: Vec<Uuid>,
}

/// The things of both must have been given the same ids.
pub fn merge(source: &Snapshot, target: &Snapshot, choose: &mut Choose) -> Merged {
    let mut snapshot = Snapshot {
        things: merge_things(source, target, choose),
        uploads: source.uploads.clone(),
    };
    snapshot.uploads.extend(target.uploads.clone());

    let looped_folders = undo_loops(&mut snapshot, source);
    let kept_folders = keep_needed_folders(&mut snapshot, source, target);
    mend_references(&mut snapshot);
    sort_siblings(&mut snapshot, source, target, choose);

    Merged {
        snapshot,
        kept_folders,
        looped_folders,
    }
}

fn merge_things(
    source: &Snapshot,
    target: &Snapshot,
    choose: &mut Choose,
) -> IndexMap<Uuid, Entry> {
    let only_in_source = source
        .things
        .iter()
        .filter(|(id, _)| !target.things.contains_key(*id));
    let mut things = IndexMap::new();

    for (id, entry) in target.things.iter().chain(only_in_source) {
        let of_source = source.things.get(id).map(|entry| &entry.fields);
        let of_target = target.things.get(id).map(|entry| &entry.fields);

        if let Some(fields) = FieldMerge::new(*id, choose).merge(of_source, of_target) {
            let kind = entry.kind;
            things.insert(*id, Entry { kind, fields });
        }
    }
    things
}

fn undo_loops(merged: &mut Snapshot, source: &Snapshot) -> Vec<Uuid> {
    let is_inside_itself = |id: &Uuid| merged.folders_around(*id).any(|around| around == *id);
    let looped: Vec<Uuid> = merged
        .ids_of(Kind::Folder)
        .filter(is_inside_itself)
        .collect();

    // Moving only these could close another loop.
    if !looped.is_empty() {
        for id in source.ids_of(Kind::Folder) {
            if let Some(folder) = merged.things.get_mut(&id) {
                folder.set_link(member::FOLDER, source.things[&id].folder());
            }
        }
    }
    looped
}

fn keep_needed_folders(merged: &mut Snapshot, source: &Snapshot, target: &Snapshot) -> Vec<Uuid> {
    let mut needed: Vec<Uuid> = merged.things.values().filter_map(Entry::folder).collect();
    let mut kept = Vec::new();

    while let Some(id) = needed.pop() {
        if !merged.things.contains_key(&id)
            && let Some(folder) = target.things.get(&id).or(source.things.get(&id))
        {
            needed.extend(folder.folder());
            merged.things.insert(id, folder.clone());
            kept.push(id);
        }
    }
    kept
}

/// Nothing selects an environment that is gone, and the project holds each upload that is sent.
fn mend_references(merged: &mut Snapshot) {
    let environments: HashSet<Uuid> = merged.ids_of(Kind::Environment).collect();
    let mut uploads = BTreeSet::new();

    for entry in merged.things.values_mut() {
        let selected = entry.link(member::ENVIRONMENT);
        entry.set_link(
            member::ENVIRONMENT,
            selected.filter(|id| environments.contains(id)),
        );
        uploads.extend(entry.upload_ids());
    }
    merged.hold_uploads(uploads);
}

fn sort_siblings(merged: &mut Snapshot, source: &Snapshot, target: &Snapshot, choose: &mut Choose) {
    let of_source = source.children();
    let of_target = target.children();

    let holders = merged
        .ids_of(Kind::Project)
        .chain(merged.ids_of(Kind::Folder));
    let holders: Vec<Uuid> = holders.collect();

    let mut sorted = Vec::new();
    for holder in holders {
        let folder = (merged.things[&holder].kind == Kind::Folder).then_some(holder);
        let is_here = |id: &Uuid| {
            merged
                .things
                .get(id)
                .is_some_and(|entry| entry.folder() == folder)
        };
        let still_here = |children: Option<&Vec<Uuid>>| -> Vec<Uuid> {
            children
                .into_iter()
                .flatten()
                .copied()
                .filter(is_here)
                .collect()
        };

        let in_source = still_here(of_source.get(&folder));
        let in_target = still_here(of_target.get(&folder));
        sorted.extend(FieldMerge::new(holder, choose).merge_order(&in_source, &in_target));
    }

    let ranks: IndexMap<Uuid, usize> = sorted.into_iter().zip(0..).collect();
    merged
        .things
        .sort_by_cached_key(|id, _| ranks.get(id).copied());
}
