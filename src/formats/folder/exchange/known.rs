//! Tells which of a project's things each file stands for.

use std::collections::{HashMap, HashSet};

use crate::{
    formats::{
        folder::ProjectFiles,
        snapshot::{Label, Labels, Snapshot, identify},
    },
    model::Uuid,
};

pub struct Known<'a> {
    pub project: &'a Snapshot,
    /// As a first pull would write them.
    pub present: &'a Labels,
    /// Those of this copy's base, and of the last push. Either may be empty.
    pub own: &'a Labels,
    pub pushed: &'a Labels,
}

impl Known<'_> {
    /// The known id for each provisional one, where there is one.
    pub fn identify(&self, files: &ProjectFiles) -> HashMap<Uuid, Uuid> {
        let by_key = [self.present, self.own, self.pushed];
        let by_path = [self.own, self.pushed, self.present];
        let mut ids = identify(&files.layout.labels, &by_key, &by_path);

        // A file with no key that has moved is still told by its thing's name.
        let taken: HashSet<&Uuid> = ids.values().collect();
        let mut vanished = keyless_by_name(self.own.iter().chain(self.pushed), self.project);
        vanished.retain(|id, _| !taken.contains(id));

        let mut appeared = keyless_by_name(files.layout.labels.iter(), &files.snapshot);
        appeared.retain(|id, _| !ids.contains_key(id));

        ids.extend(identify(&appeared, &[], &[&vanished]));
        ids
    }

    /// The things that only a path has matched, although the folder and the project have met before.
    /// The files must have their known ids.
    pub fn namesakes(&self, files: &ProjectFiles) -> HashSet<Uuid> {
        if self.own.is_empty() && self.pushed.is_empty() {
            return HashSet::new();
        }

        let mut ids = HashSet::new();
        for (id, label) in &files.layout.labels {
            let has_other_key = self
                .present
                .get(id)
                .is_some_and(|present| present.key != label.key);
            if has_other_key && !self.own.contains_key(id) && !self.pushed.contains_key(id) {
                ids.insert(*id);
            }
        }
        ids
    }
}

/// Labels that have the thing's name in place of a path.
fn keyless_by_name<'a>(
    labels: impl Iterator<Item = (&'a Uuid, &'a Label)>,
    snapshot: &Snapshot,
) -> Labels {
    let mut named = Labels::new();
    for (id, label) in labels.filter(|(_, label)| label.key.is_none()) {
        if let Some(entry) = snapshot.things.get(id) {
            let path = entry.name().to_owned();
            named.insert(
                *id,
                Label {
                    path,
                    ..label.clone()
                },
            );
        }
    }
    named
}
