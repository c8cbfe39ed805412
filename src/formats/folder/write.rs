//! Makes a folder hold a snapshot, with as few changes to its files as possible.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    UPLOADS,
    document::Document,
    listed_name, names,
    positions::{self, Rank},
    read::{Layout, ProjectFiles},
    spelling::Spelling,
    yaml,
};
use crate::{
    formats::{
        file_tree::FileTree,
        snapshot::{Label, Labels, Snapshot},
        text,
    },
    model::{Uuid, json::Object},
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
                let patched = patch(label, bytes, &old_members, &members);
                let content = patched.unwrap_or_else(|| yaml::write(&members));
                wanted.insert(&label.path, content);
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
                position: existing.layout.position(*id),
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

/// The file with only those members changed that differ. `None` if it would then not mean `new`.
fn patch(label: &Label, bytes: &[u8], old: &Object, new: &Object) -> Option<String> {
    let as_typed = members_of(label, bytes)?;

    // A name that the file's own name gave has to be written, in case the file moves.
    let mut old = old.clone();
    if !as_typed.contains_key("name") {
        old.shift_remove("name");
    }

    let patched = yaml::patch(&text::decode(bytes).ok()?, &old, new)?;
    let result = members_of(label, patched.as_bytes())?;

    for name in result.keys().chain(new.keys()) {
        let is_unchanged = old.get(name) == new.get(name);
        let expected = if is_unchanged { &as_typed } else { new };
        if result.get(name) != expected.get(name) {
            return None;
        }
    }
    Some(patched)
}

fn members_of(label: &Label, bytes: &[u8]) -> Option<Object> {
    let document = Document::read(&label.path, label.kind, bytes).ok()?;
    Some(document.members)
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
