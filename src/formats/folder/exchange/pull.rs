//! Brings a project's changes into a folder.

use super::{
    Exchange, Exchanged, OnConflict, credential_warnings,
    decide::{decide, warn_of_doubt},
    history::FolderState,
    project_name, rename_project,
};
use crate::formats::{
    folder::write::write,
    snapshot::{self, Base, Side, Snapshot},
};

impl Exchange<'_> {
    pub fn pull(self, on_conflict: OnConflict) -> Exchanged {
        let name = project_name(self.project).unwrap_or_default();
        let mut source = self.project.clone();
        let name_in_files = project_name(&self.files.snapshot).unwrap_or(name);
        rename_project(&mut source, name_in_files);

        let decided = decide(
            &source,
            &self.files.snapshot,
            &self.bases(Side::Target),
            on_conflict,
        );
        let mut exchanged = Exchanged::default();
        if !decided.conflicts.is_empty() {
            exchanged.comparison.conflicts = decided.conflicts;
            return exchanged;
        }

        let mut merged = decided.merged;
        if self
            .state
            .as_ref()
            .is_some_and(|state| state.project_name != name)
        {
            rename_project(&mut merged, name);
        }
        self.respell_mixed_things(&mut merged);

        let written = write(&merged, &self.project_labels, &self.files, self.tree);
        exchanged.files = written.changes;
        exchanged.kept = decided.kept;
        exchanged.comparison = snapshot::compare(&merged, &self.files.snapshot);
        exchanged.warnings = credential_warnings(&merged, &exchanged.comparison);

        let mut labels = self.project_labels.clone();
        labels.extend(written.labels);

        for thing in &decided.doubts {
            exchanged.warnings.push(warn_of_doubt(thing, Side::Target));
            // With a base, the file's value would next look like a change, which `--force` keeps.
            if !self.bases(Side::Target).have(thing.scope_id) {
                labels.swap_remove(&thing.scope_id);
            }
        }

        if let Some(id) = self.project.project_id() {
            let state = FolderState {
                project_name: name.to_owned(),
                base: Base::new(self.project, &labels),
            };
            state.write(id, &mut exchanged.files.write);
        }

        exchanged.warnings.extend(self.files.warnings);
        exchanged
    }

    /// Puts the fields of what has come from both sides in their usual order.
    fn respell_mixed_things(&self, merged: &mut Snapshot) {
        for (id, entry) in &mut merged.things {
            let is_mixed = self
                .files
                .snapshot
                .things
                .get(id)
                .is_some_and(|old| old != entry);
            if is_mixed && let Ok(node) = entry.to_node() {
                *entry = entry.respelled(&node);
            }
        }
    }
}
