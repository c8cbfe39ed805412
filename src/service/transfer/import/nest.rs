//! Fits a file's project into a project that exists already.

use crate::{
    formats::draft::Node,
    model::{Auth, Fields, Folder, Kind, Project, Scripts},
};

/// A project becomes a folder, or just its request if it has only one and nothing else.
///
/// The result never inherits auth, which would send the project's credential to the file's hosts.
pub(super) fn as_item_of_project(mut root: Node) -> Node {
    let Fields::Project(project) = &root.fields else {
        return root;
    };

    let mut item = if is_only_a_request(&root, project) {
        root.children.remove(0)
    } else {
        root.fields = as_folder(project).into();
        root
    };

    if let Some(auth) = item.fields.auth_mut()
        && auth.inherits()
    {
        *auth = Auth::None {};
    }
    item
}

fn is_only_a_request(root: &Node, project: &Project) -> bool {
    let [only_item] = root.children.as_slice() else {
        return false;
    };

    only_item.fields.kind() == Kind::Request
        && root.variables.is_empty()
        && project.headers.is_empty()
        && project.auth.inherits()
        && project.scripts == Scripts::default()
}

fn as_folder(project: &Project) -> Folder {
    Folder {
        name: project.name.clone(),
        description: project.description.clone(),
        headers: project.headers.clone(),
        auth: project.auth.clone(),
        scripts: project.scripts.clone(),
        ..Folder::default()
    }
}
