//! Works out what a push makes of a project. Storing that is the caller's job.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{
    Exchange, Exchanged, OnConflict, PushRecord, credential_warnings,
    decide::{decide, warn_of_doubt},
    history::{ChangedBy, FolderState},
    project_name, rename_project,
};
use crate::{
    formats::{
        folder::{PROJECT_FILE, names},
        snapshot::{self, Base, Difference, Side, Snapshot, WorkspaceNames, member},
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
        let mut exchanged = Exchanged {
            warnings: std::mem::take(&mut self.files.warnings),
            ..Exchanged::default()
        };
        exchanged.warnings.extend(self.warn_of_other_name(name));
        rename_project(&mut self.files.snapshot, name);

        let decided = decide(
            &self.files.snapshot,
            self.project,
            &self.bases(Side::Source),
            on_conflict,
        );
        if !decided.conflicts.is_empty() {
            exchanged.comparison.conflicts = decided.conflicts;
            return Push {
                exchanged,
                to_store: None,
            };
        }

        // The base must not have these names either. They then stay a change that is yet to be pushed.
        let mut merged = decided.merged;
        let unknown = UnknownNames::in_snapshot(&merged, workspace);
        unknown.remove_from(&mut merged);
        unknown.remove_from(&mut self.files.snapshot);
        exchanged.warnings.extend(unknown.warnings());

        for thing in &decided.doubts {
            exchanged.warnings.push(warn_of_doubt(thing, Side::Source));
        }
        let mut in_common = if decided.doubts.is_empty() {
            self.files.snapshot.clone()
        } else {
            self.files_without_doubts()
        };

        let new_ids = merged.ids_for_new_things(self.project);
        merged.replace_ids(&new_ids);
        in_common.replace_ids(&new_ids);
        self.files.replace_ids(&new_ids);

        exchanged.comparison = snapshot::compare(&merged, self.project);
        exchanged
            .warnings
            .extend(credential_warnings(&merged, &exchanged.comparison));

        exchanged.kept = decided.kept;

        let mut labels = self.project_labels.clone();
        labels.extend(self.files.layout.labels.clone());
        let state = FolderState {
            project_name: name.to_owned(),
            base: Base::new(&in_common, &labels),
        };
        if let Some(id) = merged.project_id() {
            state.write(id, &mut exchanged.files.write);
        }

        self.record.last_push = Some(if decided.doubts.is_empty() {
            state.base
        } else {
            Base::new(&self.files.snapshot, &labels)
        });
        self.remember_keys();
        self.retire_uploads(&merged);

        let to_store = ToStore {
            project: merged,
            record: self.record,
        };
        Push {
            exchanged,
            to_store: Some(to_store),
        }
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

/// Names of libraries and environments that the workspace does not have.
#[derive(Default)]
struct UnknownNames {
    environments: BTreeSet<String>,
    libraries: BTreeSet<String>,
}

impl UnknownNames {
    fn in_snapshot(snapshot: &Snapshot, workspace: &WorkspaceNames) -> Self {
        let mut names = Self::default();
        for entry in snapshot.things.values() {
            let selected = entry.fields[member::WORKSPACE_ENVIRONMENT].as_str();
            names.environments.extend(selected.map(str::to_owned));
            names
                .libraries
                .extend(entry.texts(member::LIBRARIES).map(str::to_owned));
        }

        names
            .environments
            .retain(|name| !workspace.environments.contains_key(name));
        names
            .libraries
            .retain(|name| !workspace.libraries.contains_key(name));
        names
    }

    fn remove_from(&self, snapshot: &mut Snapshot) {
        for entry in snapshot.things.values_mut() {
            let selected = entry.fields[member::WORKSPACE_ENVIRONMENT].as_str();
            if selected.is_some_and(|name| self.environments.contains(name)) {
                entry.set(member::WORKSPACE_ENVIRONMENT, None);
            }

            let libraries = entry.texts(member::LIBRARIES);
            let known = libraries.filter(|name| !self.libraries.contains(*name));
            entry.set_list(member::LIBRARIES, known.map(Value::from).collect());
        }
    }

    fn warnings(&self) -> Vec<Notice> {
        let mut messages = Vec::new();
        for name in &self.environments {
            messages.push(format!(
                "The workspace has no environment {name}, so no request selects it. \
                 Make it, and push again."
            ));
        }
        for name in &self.libraries {
            messages.push(format!(
                "The workspace has no library {name}, so it is not linked. Make it, and push again."
            ));
        }
        messages
            .into_iter()
            .map(|message| Notice::new(Code::NotMerged, message))
            .collect()
    }
}
