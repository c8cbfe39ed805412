//! Decides each difference between a folder and a project. A pull and a push go by the same rules.

use std::collections::HashSet;

use super::{
    OnConflict,
    history::{Bases, ChangedBy},
};
use crate::{
    formats::snapshot::{self, Difference, Report, Side, Snapshot, member},
    model::{Code, ComparedThing, Notice},
};

pub struct Decided {
    pub merged: Snapshot,
    /// If there are any, `merged` is not to be used.
    pub conflicts: Vec<ComparedThing>,
    /// The things in which a field stayed as it was, though nothing tells that it should.
    pub doubts: Vec<ComparedThing>,
    /// How many things keep something of the target's that the source lacks.
    pub kept: usize,
}

pub fn decide(
    source: &Snapshot,
    target: &Snapshot,
    bases: &Bases,
    on_conflict: OnConflict,
) -> Decided {
    let is_forced = on_conflict != OnConflict::Stop;
    let mut conflicts = Report::new(source, target);
    let mut doubts = Report::new(source, target);

    let mut choose = |difference: &Difference| match bases.who_changed(difference) {
        _ if on_conflict == OnConflict::Overwrite => Side::Source,
        ChangedBy::Files => bases.files,
        ChangedBy::Project => bases.files.other(),
        ChangedBy::Neither => Side::Source,
        ChangedBy::Unknown if difference.is_holding() => side_that_has(difference),
        ChangedBy::Both | ChangedBy::FilesOrGit | ChangedBy::Unknown if is_forced => Side::Source,
        ChangedBy::Both => {
            conflicts.add(difference);
            Side::Target
        }
        ChangedBy::Unknown if bases.files == Side::Source => Side::Source,
        ChangedBy::FilesOrGit | ChangedBy::Unknown => {
            doubts.add(difference);
            Side::Target
        }
    };

    let mut kept = HashSet::new();
    let merged = snapshot::merge(source, target, &mut |difference| {
        let side = choose(difference);
        if side == Side::Target {
            kept.insert(difference.id);
        }
        side
    });

    if !is_forced {
        for id in merged.kept_folders {
            conflicts.add_existence(id);
        }
        for id in merged.looped_folders {
            conflicts.add_member(id, member::FOLDER);
        }
    }

    Decided {
        merged: merged.snapshot,
        conflicts: conflicts.into_things(),
        doubts: doubts.into_things(),
        kept: kept.len(),
    }
}

fn side_that_has(difference: &Difference) -> Side {
    if difference.source.is_some() {
        Side::Source
    } else {
        Side::Target
    }
}

pub fn warn_of_doubt(thing: &ComparedThing, files: Side) -> Notice {
    let fields: Vec<_> = thing
        .fields
        .iter()
        .map(|field| format!("`{}`", field.field))
        .collect();
    let advice = match files {
        Side::Source => {
            "the files have gone back to what was last pushed, as an older commit would. \
             So the project's newer value stays. To undo it, push with --force"
        }
        Side::Target => {
            "nothing tells whose value is newer, so the files keep theirs. \
             To take the project's, pull with --force"
        }
    };

    let title = thing.title();
    let message = if fields == ["`exists`"] {
        format!("For the {title}, whose file is missing, {advice}.")
    } else {
        format!("In {} of the {title}, {advice}.", fields.join(", "))
    };
    Notice::new(Code::NotMerged, message)
}
