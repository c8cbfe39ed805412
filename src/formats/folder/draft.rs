//! A folder's files as a draft, to run with no server or to import as a new project.

use std::collections::HashMap;

use super::ProjectFiles;
use crate::{
    formats::{
        draft::{Draft, Format, Node},
        file_tree::FileTree,
        snapshot::member,
    },
    model::{Kind, Result, Uuid},
};

pub fn read_draft(tree: &FileTree) -> Result<Draft> {
    let ProjectFiles {
        snapshot, warnings, ..
    } = ProjectFiles::read(tree)?;
    let environment_indices: HashMap<Uuid, usize> =
        snapshot.ids_of(Kind::Environment).zip(0..).collect();

    let mut draft = Draft::new(Format::Hushpost);
    draft.warnings = warnings;

    // Going backwards, each folder's contents are complete when the folder is reached.
    let mut contents: HashMap<Option<Uuid>, Vec<Node>> = HashMap::new();
    for id in snapshot.in_order().into_iter().rev() {
        let entry = &snapshot.things[&id];
        let as_folder = (entry.kind != Kind::Project).then_some(id);

        let mut node = entry.to_node()?;
        node.children = contents.remove(&as_folder).unwrap_or_default();
        node.children.reverse();
        node.environment = entry
            .link(member::ENVIRONMENT)
            .map(|id| environment_indices[&id]);

        match entry.kind {
            Kind::Project => {
                draft.libraries = entry.texts(member::LIBRARIES).map(str::to_owned).collect();
                draft.project = Some(node);
            }
            Kind::Environment => draft.environments.push(node),
            _ => contents.entry(entry.folder()).or_default().push(node),
        }
    }

    draft.environments.reverse();
    draft.uploads = snapshot.uploads.into_values().collect();
    Ok(draft)
}
