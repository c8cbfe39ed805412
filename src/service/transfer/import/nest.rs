//! Fits a file's project into a project that exists already.

use crate::{
    formats::draft::Node,
    model::{Fields, Folder, Kind, Project, Scripts},
};

/// A project becomes a folder, or just its request if it has only one and nothing else.
pub(super) fn as_item_of_project(mut root: Node) -> Node {
    let Fields::Project(project) = &root.fields else {
        return root;
    };

    if is_only_a_request(&root, project) {
        return root.children.remove(0);
    }
    root.fields = as_folder(project).into();
    root
}

fn is_only_a_request(root: &Node, project: &Project) -> bool {
    let [only_item] = root.children.as_slice() else {
        return false;
    };

    only_item.fields.kind() == Kind::Request
        && root.variables.is_empty()
        && project.auth.inherits()
        && project.scripts == Scripts::default()
}

fn as_folder(project: &Project) -> Folder {
    Folder {
        name: project.name.clone(),
        description: project.description.clone(),
        auth: project.auth.clone(),
        scripts: project.scripts.clone(),
        ..Folder::default()
    }
}
