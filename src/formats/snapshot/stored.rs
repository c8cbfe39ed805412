//! Makes the snapshot of a stored project.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Entry, Snapshot, content_id, member};
use crate::{
    formats::{
        draft::DraftVariable,
        export::{Export, plain_text},
    },
    model::{Body, Fields, Kind, Scope, Uuid, Variable},
};

impl Snapshot {
    /// The uploads must have their content. One that is `retired` counts only while a request sends it.
    pub fn of_stored(export: &Export, retired: &HashSet<Uuid>) -> Self {
        let mut snapshot = Self::default();
        let mut content_ids = HashMap::new();
        let mut held = BTreeSet::new();

        for upload in &export.uploads {
            let id = content_id(upload);
            content_ids.insert(upload.id, id);
            snapshot.uploads.entry(id).or_insert_with(|| upload.clone());
            if !retired.contains(&id) {
                held.insert(id);
            }
        }

        let outline = export.outline();
        for scope in &export.bundle.scopes {
            if scope.meta.kind != Kind::Gateway {
                let fields = with_content_ids(scope, &content_ids);
                let entry = entry_of(&fields, outline.variables(scope), &export.outside);
                held.extend(entry.upload_ids());
                snapshot.things.insert(scope.meta.id, entry);
            }
        }

        snapshot.hold_uploads(held);
        snapshot
    }

    /// Lists these in the project's entry.
    pub fn hold_uploads(&mut self, content_ids: BTreeSet<Uuid>) {
        if let Some(project) = self.project_id() {
            let ids = content_ids.iter().map(|id| id.to_string().into());
            self.things[&project].set_list(member::UPLOADS, ids.collect());
        }
    }
}

fn with_content_ids(scope: &Scope, content_ids: &HashMap<Uuid, Uuid>) -> Fields {
    let mut fields = scope.fields.clone();
    let Fields::Request(request) = &mut fields else {
        return fields;
    };

    // A part whose upload was deleted must stay a file, and not become an empty text.
    if let Body::Multipart { fields: parts } = &mut request.body {
        for part in parts {
            if part
                .file_id
                .is_some_and(|id| !content_ids.contains_key(&id))
            {
                part.file_name.get_or_insert_default();
            }
        }
    }

    for slot in request.body.files_mut() {
        *slot.upload_id = slot.upload_id.and_then(|id| content_ids.get(&id).copied());
    }
    fields
}

fn entry_of(fields: &Fields, variables: &[&Variable], outside: &HashMap<Uuid, String>) -> Entry {
    let variables: Vec<_> = variables
        .iter()
        .copied()
        .map(without_secret_value)
        .collect();
    let name_of = |id: Uuid| outside.get(&id).map(|name| name.as_str().into());
    let links = fields.links();
    let selected = links.environments;

    let mut entry = Entry::new(fields, &variables);
    entry.set_link(member::FOLDER, links.parent);
    entry.set_link(member::ENVIRONMENT, selected.project_environment_id);
    entry.set(
        member::WORKSPACE_ENVIRONMENT,
        selected.workspace_environment_id.and_then(name_of),
    );

    if let Fields::Project(project) = fields {
        let names = project.library_ids.iter().copied().filter_map(name_of);
        entry.set_list(member::LIBRARIES, names.collect());
    }
    entry
}

fn without_secret_value(variable: &Variable) -> DraftVariable {
    DraftVariable {
        secret: variable.is_secret(),
        options: variable.options.clone(),
        ..DraftVariable::plain(&variable.name, plain_text(variable))
    }
}
