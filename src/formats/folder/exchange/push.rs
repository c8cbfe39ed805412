//! Works out what a push makes of a project. Storing that is the caller's job.

use std::collections::HashSet;

use super::{
    Exchange, Exchanged, OnConflict, PushRecord, credential_warnings,
    decide::{decide, warn_of_doubt},
    history::{ChangedBy, FolderState},
    project_name, rename_project,
    unknown_names::UnknownNames,
};
use crate::{
    formats::{
        folder::{FileChanges, PROJECT_FILE, names},
        snapshot::{self, Base, Difference, Side, Snapshot, WorkspaceNames},
    },
    model::{Code, Kind, Notice, Uuid},
};

pub struct Push {
    pub exchanged: Exchanged,
    /// `None` if there are conflicts.
    pub to_store: Option<ToStore>,
}

pub struct ToStore {
    /// Its new things have their final ids.
    pub project: Snapshot,
    pub record: PushRecord,
}

impl Exchange<'_> {
    /// `name` is that of the project, which may not exist yet.
    pub fn push(mut self, name: &str, workspace: &WorkspaceNames, on_conflict: OnConflict) -> Push {
        let mut warnings = std::mem::take(&mut self.files.warnings);
        warnings.extend(self.warn_of_other_name(name));
        rename_project(&mut self.files.snapshot, name);

        let decided = decide(
            &self.files.snapshot,
            self.project,
            &self.bases(Side::Source),
            on_conflict,
        );
        if !decided.conflicts.is_empty() {
            let mut exchanged = Exchanged {
                warnings,
                ..Exchanged::default()
            };
            exchanged.comparison.conflicts = decided.conflicts;
            return Push {
                exchanged,
                to_store: None,
            };
        }

        let mut merged = decided.merged;
        warnings.extend(self.leave_out_unknown_names(&mut merged, workspace));
        for thing in &decided.doubts {
            warnings.push(warn_of_doubt(thing, Side::Source));
        }

        let has_doubts = !decided.doubts.is_empty();
        let mut without_doubts = has_doubts.then(|| self.files_without_doubts());

        let new_ids = merged.ids_for_new_things(self.project);
        merged.replace_ids(&new_ids);
        self.files.replace_ids(&new_ids);
        if let Some(snapshot) = &mut without_doubts {
            snapshot.replace_ids(&new_ids);
        }

        let comparison = snapshot::compare(&merged, self.project);
        warnings.extend(credential_warnings(&merged, &comparison));

        let state = FolderState {
            project_name: name.to_owned(),
            base: self.remember_push(without_doubts.as_ref()),
        };
        let mut files = FileChanges::default();
        if let Some(id) = merged.project_id() {
            state.write(id, &mut files.write);
        }
        self.retire_uploads(&merged);

        Push {
            exchanged: Exchanged {
                comparison,
                warnings,
                kept: decided.kept,
                files,
            },
            to_store: Some(ToStore {
                project: merged,
                record: self.record,
            }),
        }
    }

    /// The base must not have these names either. They then stay a change that is yet to be pushed.
    fn leave_out_unknown_names(
        &mut self,
        merged: &mut Snapshot,
        workspace: &WorkspaceNames,
    ) -> Vec<Notice> {
        let unknown = UnknownNames::in_snapshot(merged, workspace);
        unknown.remove_from(merged);
        unknown.remove_from(&mut self.files.snapshot);
        unknown.warnings()
    }

    /// Notes the files in the project's record, and returns the base for this copy of the folder.
    fn remember_push(&mut self, without_doubts: Option<&Snapshot>) -> Base {
        let mut labels = self.project_labels.clone();
        labels.extend(self.files.layout.labels.clone());

        let as_pushed = Base::new(&self.files.snapshot, &labels);
        let own_base = match without_doubts {
            Some(snapshot) => Base::new(snapshot, &labels),
            None => as_pushed.clone(),
        };

        self.record.last_push = Some(as_pushed);
        self.remember_keys();
        own_base
    }

    fn warn_of_other_name(&self, name: &str) -> Option<Notice> {
        let is_new_project = self.project.things.is_empty();
        if is_new_project || project_name(&self.files.snapshot) == Some(name) {
            return None;
        }

        let message =
            format!("The `name` in {PROJECT_FILE} is not pushed, so the project is still {name}.");
        Some(Notice::new(Code::NotMerged, message))
    }

    /// As this copy's base, it keeps a doubt open, so that a later `--force` still finds it.
    fn files_without_doubts(&self) -> Snapshot {
        let bases = self.bases(Side::Source);
        let mut choose = |difference: &Difference| match bases.who_changed(difference) {
            ChangedBy::FilesOrGit => Side::Target,
            _ => Side::Source,
        };
        snapshot::merge(&self.files.snapshot, self.project, &mut choose).snapshot
    }

    fn remember_keys(&mut self) {
        let labels = &self.files.layout.labels;
        let in_files: HashSet<&String> = labels
            .values()
            .filter_map(|label| label.key.as_ref())
            .collect();
        self.record.keys.retain(|_, key| !in_files.contains(key));

        for (id, label) in labels {
            match &label.key {
                Some(key) if *key == names::usual_key(*id) => self.record.keys.remove(id),
                Some(key) => self.record.keys.insert(*id, key.clone()),
                None => None,
            };
        }
    }

    fn retire_uploads(&mut self, merged: &Snapshot) {
        let held = merged
            .ids_of(Kind::Project)
            .flat_map(|id| merged.things[&id].upload_ids());
        let held: HashSet<Uuid> = held.collect();

        let stored = self.project.uploads.keys().copied();
        self.record.retired_uploads = stored.filter(|id| !held.contains(id)).collect();
    }
}
