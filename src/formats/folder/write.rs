//! Makes a folder hold a snapshot, with as few changes to its files as possible.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    UPLOADS, VERSION,
    document::Document,
    last_part, listed_name, names,
    positions::{self, Rank},
    read::{Layout, ProjectFiles},
    stem_of, yaml,
};
use crate::{
    formats::{
        file_tree::FileTree,
        lenient::{entries, word},
        native::layout::file_holders,
        snapshot::{Label, Labels, Snapshot, member},
        text,
    },
    model::{Kind, Uuid, json::Object},
};

#[derive(Default, Serialize, Deserialize, ToSchema)]
pub struct FileChanges {
    /// The content of each file to write, in base64 and by its path.
    #[schema(value_type = HashMap<String, String>)]
    pub write: FileTree,
    pub delete: Vec<String>,
}

pub struct Written {
    pub changes: FileChanges,
    pub labels: Labels,
}

/// `existing` is what was read from `tree`. `keys` has a key for each thing that has no file yet,
/// or none in its file.
pub fn write(
    snapshot: &Snapshot,
    keys: &Labels,
    existing: &ProjectFiles,
    tree: &FileTree,
) -> Written {
    let layout = lay_out(snapshot, keys, existing);
    let old = Spelling::new(&existing.snapshot, &existing.layout);
    let new = Spelling::new(snapshot, &layout);
    let filled_folders = snapshot.children();

    let mut wanted = FileTree::default();
    for (id, label) in &layout.labels {
        let members = new.members(*id);
        let Some(old_label) = existing.layout.labels.get(id) else {
            wanted.insert(&label.path, yaml::write(&members));
            continue;
        };

        // A file with no key gets one only if it has to be touched anyway.
        let mut old_members = old.members(*id);
        if old_label.key.is_none()
            && old_label.path == label.path
            && differ_only_in_key(&old_members, &members)
        {
            old_members.clone_from(&members);
        }

        match tree.get(&old_label.path) {
            Some(bytes) if old_members == members => wanted.insert(&label.path, bytes),
            Some(bytes) => {
                wanted.insert(&label.path, rewrite(label, bytes, &old_members, &members))
            }
            // A directory is enough for a folder, as long as git has something in it to keep.
            None if old_members == members && filled_folders.contains_key(&Some(*id)) => {}
            None => wanted.insert(&label.path, yaml::write(&members)),
        }
    }
    for (path, id) in &layout.uploads {
        wanted.insert(
            format!("{UPLOADS}/{path}"),
            snapshot.uploads[id].content.to_vec(),
        );
    }

    Written {
        changes: changes_between(tree, &wanted),
        labels: layout.labels,
    }
}

fn lay_out(snapshot: &Snapshot, keys: &Labels, existing: &ProjectFiles) -> Layout {
    let mut layout = Layout {
        uploads: names::upload_paths(snapshot, existing),
        ..Layout::default()
    };

    let mut paths = names::paths(snapshot, existing);
    for id in snapshot.in_order() {
        let key_in = |labels: &Labels| labels.get(&id)?.key.clone();
        let label = Label {
            kind: snapshot.things[&id].kind,
            key: key_in(&existing.layout.labels).or_else(|| key_in(keys)),
            path: paths.remove(&id).unwrap_or_default(),
        };
        layout.labels.insert(id, label);
    }

    for siblings in snapshot.children().into_values() {
        let rank_of = |id: &Uuid| {
            let label = &layout.labels[id];
            existing.layout.labels.contains_key(id).then(|| Rank {
                position: existing
                    .layout
                    .positions
                    .get(id)
                    .copied()
                    .unwrap_or_default(),
                listed_name: listed_name(label.kind, &label.path),
            })
        };
        let ranks: Vec<_> = siblings.iter().map(rank_of).collect();
        let assigned = positions::assign(&ranks);
        layout.positions.extend(siblings.into_iter().zip(assigned));
    }
    layout
}

fn differ_only_in_key(without_key: &Object, other: &Object) -> bool {
    let mut other = other.clone();
    other.shift_remove("key");
    *without_key == other
}

/// Changes only the members that differ, or else writes the file anew.
fn rewrite(label: &Label, bytes: &[u8], old: &Object, new: &Object) -> String {
    let members_of =
        |bytes: &[u8]| Some(Document::read(&label.path, label.kind, bytes).ok()?.members);

    let patched = || {
        let as_typed = members_of(bytes)?;
        // A name that the file's own name gave has to be written, in case the file moves.
        let mut old = old.clone();
        old.retain(|name, _| name != "name" || as_typed.contains_key("name"));

        let patched = yaml::patch(&text::decode(bytes).ok()?, &old, new)?;
        let result = members_of(patched.as_bytes())?;

        let is_right = |name: &String| {
            let expected = if old.get(name) == new.get(name) {
                &as_typed
            } else {
                new
            };
            result.get(name) == expected.get(name)
        };
        result
            .keys()
            .chain(new.keys())
            .all(is_right)
            .then_some(patched)
    };
    patched().unwrap_or_else(|| yaml::write(new))
}

fn changes_between(tree: &FileTree, wanted: &FileTree) -> FileChanges {
    let mut changes = FileChanges::default();

    for (path, content) in wanted.iter() {
        if tree.get(path) != Some(content) {
            changes.write.insert(path, content);
        }
    }
    for (path, _) in tree.iter() {
        if super::is_content(path) && wanted.get(path).is_none() {
            changes.delete.push(path.to_owned());
        }
    }
    changes
}

/// Spells things as their files do, which name environments and uploads by their paths.
struct Spelling<'a> {
    snapshot: &'a Snapshot,
    layout: &'a Layout,
    upload_paths: HashMap<Uuid, &'a str>,
}

impl<'a> Spelling<'a> {
    fn new(snapshot: &'a Snapshot, layout: &'a Layout) -> Self {
        let uploads = layout.uploads.iter();
        Self {
            snapshot,
            layout,
            upload_paths: uploads.map(|(path, id)| (*id, path.as_str())).collect(),
        }
    }

    fn members(&self, id: Uuid) -> Object {
        let entry = &self.snapshot.things[&id];
        let mut members = Object::new();
        let mut add = |name: &str, value: Option<Value>| {
            members.extend(value.map(|value| (name.to_owned(), value)))
        };

        let is_project = entry.kind == Kind::Project;
        let environment = entry
            .link(member::ENVIRONMENT)
            .and_then(|id| self.layout.labels.get(&id));

        add("hushpost", is_project.then_some(VERSION.into()));
        add("name", Some(entry.name().into()));
        add(
            "key",
            self.layout.labels[&id].key.as_deref().map(Value::from),
        );
        add(
            "position",
            self.layout
                .positions
                .get(&id)
                .and_then(|position| position.to_json()),
        );
        add(
            member::ENVIRONMENT,
            environment
                .and_then(|label| stem_of(&label.path))
                .map(Value::from),
        );
        add(
            member::WORKSPACE_ENVIRONMENT,
            entry.fields.get(member::WORKSPACE_ENVIRONMENT).cloned(),
        );

        for (name, value) in entries(&entry.fields) {
            if ![member::FOLDER, member::ENVIRONMENT, member::UPLOADS].contains(&name.as_str()) {
                add(name, Some(value.clone()));
            }
        }
        if is_project {
            add("files", self.describe_uploads());
        }

        for holder in file_holders(&mut members) {
            if let Some(id) = holder.shift_remove("fileId") {
                let path = word(&id)
                    .parse()
                    .ok()
                    .and_then(|id| self.upload_paths.get(&id));
                holder.insert("upload".into(), json!(path));
            }
        }
        members
    }

    /// Only what an upload's path does not tell.
    fn describe_uploads(&self) -> Option<Value> {
        let mut descriptions = Vec::new();

        for (path, id) in &self.layout.uploads {
            let upload = &self.snapshot.uploads[id];
            let bare = json!({"path": path});

            let mut description = bare.clone();
            if upload.name != last_part(path) {
                description["name"] = upload.name.as_str().into();
            }
            if upload.content_type != names::usual_content_type(path) {
                description["contentType"] = upload.content_type.as_str().into();
            }
            if description != bare {
                descriptions.push(description);
            }
        }
        (!descriptions.is_empty()).then(|| descriptions.into())
    }
}
