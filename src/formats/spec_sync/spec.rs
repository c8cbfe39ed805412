//! A document's draft as a snapshot, whose things get the ids of the project's.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::labels;
use crate::{
    formats::{
        draft::{Draft, Node},
        lenient::word,
        placeholders,
        snapshot::{self, Base, Entry, Labels, Snapshot, id_of, member},
    },
    model::{Kind, Uuid},
};

pub struct Spec {
    pub snapshot: Snapshot,
    /// Without that of the project.
    labels: Labels,
}

impl Spec {
    pub fn new(draft: &Draft) -> Self {
        let mut spec = Self {
            snapshot: Snapshot::default(),
            labels: Labels::new(),
        };

        for node in draft.project.iter().chain(&draft.environments) {
            spec.add(node, None);
        }
        spec.labels.retain(|_, label| label.kind != Kind::Project);
        spec
    }

    fn add(&mut self, node: &Node, folder: Option<Uuid>) {
        let mut entry = Entry::new(&node.fields, &node.variables);
        entry.set_link(member::FOLDER, folder);

        // The same document gives the same ids, so a caller can name a thing that is not made yet.
        let label = labels::of(&entry);
        let id = id_of(&[&self.labels.len().to_be_bytes(), label.path.as_bytes()]);
        let inside = (entry.kind == Kind::Folder).then_some(id);

        self.labels.insert(id, label);
        self.snapshot.things.insert(id, entry);
        for child in &node.children {
            self.add(child, inside);
        }
    }

    pub fn requests_shared_with(&self, base: &Base) -> usize {
        let known = base.labels();
        let matches = snapshot::identify(&self.labels, &[&known], &[&known]);
        matches
            .keys()
            .filter(|id| self.labels[*id].kind == Kind::Request)
            .count()
    }

    /// `root` is the project, or the folder that the document was imported as.
    pub fn fit_to(&mut self, project: &Snapshot, root: Uuid, base: &Base) {
        let mut remembered = base.labels();
        remembered.shift_remove(&root);
        let present = labels_under(project, root);
        let by_name = named_after_operations(project, &present);

        let by_key = [&remembered, &present, &by_name];
        let mut ids = snapshot::identify(&self.labels, &by_key, &[&remembered, &present]);
        ids.extend(self.snapshot.project_id().map(|id| (id, root)));
        self.snapshot.replace_ids(&ids);
        self.become_root(root, &project.things[&root]);

        for (id, entry) in &mut self.snapshot.things {
            if let Some(request) = project
                .things
                .get(id)
                .filter(|_| entry.kind == Kind::Request)
            {
                keep_names_of_secrets(entry, request);
            }
        }
    }

    /// Its name is the team's, and not the document's title.
    fn become_root(&mut self, id: Uuid, root: &Entry) {
        let things = &mut self.snapshot.things;
        things[&id].set("name", Some(root.name().into()));
        if root.kind != Kind::Folder {
            return;
        }

        for entry in things.values_mut() {
            if entry.kind.has_position() && entry.folder().is_none() {
                entry.set_link(member::FOLDER, Some(id));
            }
        }

        // As in an import, the project's credential must not go to the document's hosts.
        let folder = &mut things[&id];
        folder.kind = Kind::Folder;
        folder.set_link(member::FOLDER, root.folder());
        if folder.fields.get("auth").is_none() {
            folder.set("auth", Some(json!({"type": "none"})));
        }
    }
}

/// Oldest first, so that a request counts before a copy of it.
fn labels_under(project: &Snapshot, root: Uuid) -> Labels {
    let is_whole_project = project.project_id() == Some(root);
    let is_inside = |id: Uuid| project.folders_around(id).any(|folder| folder == root);

    let mut labels = labels::of_all(project);
    labels
        .retain(|id, label| is_whole_project || label.kind == Kind::Environment || is_inside(*id));
    labels.sort_keys();
    labels
}

/// Version 0.1.0 kept no `operationId`, but named a request after it if there was no summary.
fn named_after_operations(project: &Snapshot, present: &Labels) -> Labels {
    let mut labels = present.clone();
    labels.retain(|_, label| label.kind == Kind::Request && label.key.is_none());

    for (id, label) in &mut labels {
        label.key = Some(project.things[id].name().to_owned());
    }
    labels
}

/// Credentials in a document's examples become secrets that are numbered through the whole
/// document. A request keeps the ones that it has, although its numbers have shifted.
fn keep_names_of_secrets(operation: &mut Entry, request: &Entry) {
    let mut held: Vec<&str> = request.secret_names().collect();
    let mut new_names = HashMap::new();

    for name in operation.secret_names() {
        let stem = without_number(name);
        if let Some(index) = held.iter().position(|other| without_number(other) == stem) {
            new_names.insert(name.to_owned(), held.remove(index).to_owned());
        }
    }

    let mut variables = operation.variables().to_vec();
    for variable in &mut variables {
        if let Some(name) = new_names.get(word(&variable["name"])) {
            variable["name"] = name.as_str().into();
        }
    }
    variables.sort_by_cached_key(|variable| word(&variable["name"]).to_ascii_lowercase());
    operation.set_list(member::VARIABLES, variables);
    rename_placeholders(&mut operation.fields, &new_names);
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|last: char| last.is_ascii_digit())
}

fn rename_placeholders(value: &mut Value, new_names: &HashMap<String, String>) {
    match value {
        Value::String(text) => placeholders::rewrite(text, |name| new_names.get(name)),
        Value::Array(items) => {
            for item in items {
                rename_placeholders(item, new_names);
            }
        }
        Value::Object(members) => {
            for member in members.values_mut() {
                rename_placeholders(member, new_names);
            }
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
