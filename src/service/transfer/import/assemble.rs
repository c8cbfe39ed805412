//! Turns a draft into the things to store, linked by name to what the workspace already has.

use std::collections::{BTreeSet, HashMap};

use crate::{
    formats::draft::{Draft, Node},
    model::{Bundle, Code, Fields, Meta, Result, Tree, Uuid},
    service::{
        access::{Access, Edit},
        transfer::bundle_builder::BundleBuilder,
    },
    store::{self, Tx},
};

pub(super) struct Assembled {
    pub bundle: Bundle,
    /// The project that holds the new things, or the workspace if they are its environments.
    pub owner: Meta,
}

/// Takes the scopes out of the draft, and adds warnings to it.
///
/// `destination` is the workspace, or the project that the draft goes into.
pub(super) async fn assemble(
    tx: &Tx,
    access: &Access<Edit>,
    tree: &Tree,
    destination: Meta,
    draft: &mut Draft,
) -> Result<Assembled> {
    let mut builder = BundleBuilder::new(access.app.engine.keyring());
    builder.workspace_environments = environments_by_name(tree);

    let mut owner = destination;
    let mut contents = Vec::new();
    let mut first_position = 0;

    if let Some(mut root) = draft.project.take() {
        warn_of_unknown_environments(&root, &builder.workspace_environments, draft);

        if let Fields::Project(project) = &mut root.fields {
            project.library_ids = take_known_libraries(&mut draft.libraries, tree);
            let added = builder.add_scope(Some(&owner), root);
            owner = added.meta;
            contents = added.children;
        } else {
            first_position = store::scopes::next_position(tx, &owner, None).await?;
            contents.push(root);
        }
    }

    for library in std::mem::take(&mut draft.libraries) {
        let message = "This library is not linked. Link it in the project's settings.";
        draft.warn(Code::NotImported, &library, message);
    }

    for environment in draft.environments.drain(..) {
        builder.add_scope(Some(&owner), environment);
    }
    builder.add_contents(&owner, contents, first_position)?;

    Ok(Assembled {
        bundle: builder.bundle,
        owner,
    })
}

fn environments_by_name(tree: &Tree) -> HashMap<String, Uuid> {
    let mut ids = HashMap::new();
    for environment in tree.environments.values() {
        keep_oldest(&mut ids, &environment.fields.name, environment.meta.id);
    }
    ids
}

/// Takes the names that the workspace has a library for out of the list, and gives their ids.
fn take_known_libraries(names: &mut Vec<String>, tree: &Tree) -> Vec<Uuid> {
    let mut available = HashMap::new();
    for library in tree.libraries.values() {
        keep_oldest(&mut available, &library.fields.name, library.meta.id);
    }

    let mut ids = Vec::new();
    for name in std::mem::take(names) {
        match available.remove(&name) {
            Some(id) => ids.push(id),
            None => names.push(name),
        }
    }
    ids
}

/// Of several things with one name, a file means the oldest, which has the lowest id.
fn keep_oldest(ids: &mut HashMap<String, Uuid>, name: &str, id: Uuid) {
    let kept = ids.entry(name.to_owned()).or_insert(id);
    *kept = id.min(*kept);
}

fn warn_of_unknown_environments(root: &Node, known: &HashMap<String, Uuid>, draft: &mut Draft) {
    let mut selected = BTreeSet::new();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        selected.extend(&node.workspace_environment);
        pending.extend(&node.children);
    }

    for name in selected {
        if !known.contains_key(name) {
            let message = "This workspace has no such environment, so no request selects it.";
            draft.warn(Code::NotImported, name, message);
        }
    }
}
