//! The libraries and environments that files name, and that the workspace does not have.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    formats::snapshot::{Snapshot, WorkspaceNames, member},
    model::{Code, Notice},
};

#[derive(Default)]
pub struct UnknownNames {
    environments: BTreeSet<String>,
    libraries: BTreeSet<String>,
}

impl UnknownNames {
    pub fn in_snapshot(snapshot: &Snapshot, workspace: &WorkspaceNames) -> Self {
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

    pub fn remove_from(&self, snapshot: &mut Snapshot) {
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

    pub fn warnings(&self) -> Vec<Notice> {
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
