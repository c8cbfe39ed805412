//! Pull, diff and push: a folder and a stored project, merged three ways.

mod decide;
mod history;
mod known;
mod pull;
mod push;
mod unknown_names;

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::history::PushRecord;
use self::{
    history::{Bases, FolderState},
    known::Known,
};
use super::{FileChanges, ProjectFiles, checks, names};
use crate::{
    formats::{
        file_tree::FileTree,
        snapshot::{self, Label, Labels, Side, Snapshot},
    },
    model::{Code, Comparison, Kind, Notice, Result, Uuid},
};

/// Which way a conflict goes.
#[derive(Clone, Copy, PartialEq)]
pub enum OnConflict {
    /// Nothing is changed.
    Stop,
    SourceWins,
    /// The source also wins where only the target has changed.
    Overwrite,
}

/// What a pull, a diff or a push found. With conflicts, nothing was changed.
#[derive(Default, Serialize, Deserialize, ToSchema)]
pub struct Exchanged {
    #[serde(flatten)]
    pub comparison: Comparison,
    pub warnings: Vec<Notice>,
    /// In how many things the receiving side has kept changes that the other lacks.
    pub kept: usize,
    /// What the caller is to do to its folder.
    pub files: FileChanges,
}

/// A folder and a project whose things have the same ids.
pub struct Exchange<'a> {
    tree: &'a FileTree,
    files: ProjectFiles,
    state: Option<FolderState>,
    project: &'a Snapshot,
    /// As a first pull would write them.
    project_labels: Labels,
    record: PushRecord,
    namesakes: HashSet<Uuid>,
}

impl<'a> Exchange<'a> {
    /// `files` is what was read from `tree`. Either side may be empty.
    pub fn new(
        tree: &'a FileTree,
        mut files: ProjectFiles,
        project: &'a Snapshot,
        mut record: PushRecord,
    ) -> Result<Self> {
        let mut state = None;
        if files.snapshot.things.is_empty() {
            // Nobody has deleted anything from a folder that is not there yet.
            record.last_push = None;
        } else if let Some(id) = project.project_id() {
            state = FolderState::read(tree, id)?;
        }

        let project_labels = labels_of(project, &record);
        let own = state
            .as_ref()
            .map(|state| state.base.labels())
            .unwrap_or_default();
        let pushed = record
            .last_push
            .as_ref()
            .map(|base| base.labels())
            .unwrap_or_default();

        let known = Known {
            project,
            present: &project_labels,
            own: &own,
            pushed: &pushed,
        };
        files.replace_ids(&known.identify(&files));
        let namesakes = known.namesakes(&files);

        Ok(Self {
            tree,
            files,
            state,
            project,
            project_labels,
            record,
            namesakes,
        })
    }

    /// What the project would gain and lose if it became just as the files are.
    pub fn diff(mut self) -> Exchanged {
        if let Some(name) = project_name(self.project) {
            rename_project(&mut self.files.snapshot, name);
        }

        Exchanged {
            comparison: snapshot::compare(&self.files.snapshot, self.project),
            warnings: self.files.warnings,
            ..Exchanged::default()
        }
    }

    fn bases(&self, files: Side) -> Bases<'_> {
        Bases {
            own: self.state.as_ref().map(|state| &state.base),
            last_push: self.record.last_push.as_ref(),
            namesakes: &self.namesakes,
            files,
        }
    }
}

fn labels_of(project: &Snapshot, record: &PushRecord) -> Labels {
    let mut paths = names::paths(project, &ProjectFiles::default());
    let given_keys = project.things.keys().filter_map(|id| record.keys.get(id));
    let mut taken: HashSet<String> = given_keys.cloned().collect();

    let mut labels = Labels::new();
    for (id, entry) in &project.things {
        let key = record.keys.get(id).cloned().unwrap_or_else(|| {
            let usual = names::usual_key(*id);
            if taken.insert(usual.clone()) {
                usual
            } else {
                id.to_string()
            }
        });

        let label = Label {
            kind: entry.kind,
            key: (entry.kind != Kind::Project).then_some(key),
            path: paths.remove(id).unwrap_or_default(),
        };
        labels.insert(*id, label);
    }
    labels
}

fn project_name(snapshot: &Snapshot) -> Option<&str> {
    Some(snapshot.things[&snapshot.project_id()?].name())
}

/// A project's name is how commands find it, and one folder may go to projects of several names.
/// So the name is never merged.
fn rename_project(snapshot: &mut Snapshot, name: &str) {
    if let Some(id) = snapshot.project_id() {
        snapshot.things[&id].set("name", Some(name.into()));
    }
}

/// Warns of what looks like a credential in the things that an exchange adds or changes.
fn credential_warnings(merged: &Snapshot, comparison: &Comparison) -> Vec<Notice> {
    let touched = comparison.added.iter().chain(&comparison.changed);
    let ids: Vec<Uuid> = touched.map(|thing| thing.scope_id).collect();

    let mut warnings = Vec::new();
    for id in ids {
        for place in checks::likely_credentials(&merged.things[&id]) {
            let message = format!(
                "{}: {place} looks like a credential, and is plain text in the files. Make it a secret.",
                merged.place(id)
            );
            warnings.push(Notice::new(Code::PlainCredential, message));
        }
    }
    warnings
}
