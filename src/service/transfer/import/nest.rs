//! Fits a file's project into a project that exists already.

use crate::{
    formats::draft::{Draft, Node},
    model::{Auth, Code, Fields, Folder, Kind, Project, Scripts},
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

/// Unlike auth, a request cannot decline a shared header, and one may hold a credential.
pub(super) fn warn_of_shared_headers(project: &Project, draft: &mut Draft) {
    let live = project.headers.iter().filter(|row| row.is_live());
    let names: Vec<_> = live.map(|row| format!("`{}`", row.name)).collect();
    if draft.project.is_none() || names.is_empty() {
        return;
    }

    let message = format!(
        "its shared headers go to the hosts of this file too: {}.",
        names.join(", ")
    );
    draft.warn(Code::SharedHeaders, &project.name, message);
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
