//! The rules that only libraries have.

use std::collections::HashSet;

use crate::{
    model::{Error, Fields, Kind, Meta, Result, Tree, Uuid},
    service::access::{Access, Edit},
    store::{self, Tx, scopes::Part},
};

/// Refuses a loop of values after a change to the library that `access` is about. With `through`,
/// only a loop through the variable of that name is refused.
pub(super) async fn check_loops(
    tx: &Tx,
    access: &Access<Edit>,
    through: Option<&str>,
) -> Result<()> {
    let changed = &access.scope;
    let bundle = store::scopes::bundle(tx, Part::Surroundings(changed)).await?;
    let tree = Tree::new(bundle)?;

    // A library has the values of all its ancestors, so any loop also shows in a childless one.
    for library in childless_libraries(&tree) {
        let lineage = tree.library_walk(&[library]);
        if !lineage.iter().any(|member| member.meta.id == changed.id) {
            continue;
        }

        let values: Vec<_> = lineage
            .iter()
            .flat_map(|member| tree.variables(member.meta.id))
            .collect();
        if let Some(names) = access.app.engine.keyring().find_loop(&values, through) {
            let path = names.join(" → ");
            let message = format!("This would close a loop of values: {path} → {}.", names[0]);
            return Err(Error::Invalid(message));
        }
    }
    Ok(())
}

/// Oldest first, so that the same loop is reported each time.
fn childless_libraries(tree: &Tree) -> Vec<Uuid> {
    let parents: HashSet<Uuid> = tree
        .libraries
        .values()
        .filter_map(|library| library.fields.parent_id)
        .collect();

    let mut childless: Vec<Uuid> = tree.libraries.keys().copied().collect();
    childless.retain(|id| !parents.contains(id));
    childless.sort();
    childless
}

/// Readies a library to be deleted: refuses one that is a parent, and unlinks it from projects.
pub(super) async fn detach(tx: &Tx, library: &Meta) -> Result<()> {
    for other in store::scopes::list(tx, Part::Owned(library, Kind::Library)).await? {
        if other.fields.links().parent == Some(library.id) {
            let child = other.fields.name();
            return Err(Error::Conflict(format!(
                "This library is the parent of {child}. Give that one another parent first."
            )));
        }
    }

    for mut scope in store::scopes::list(tx, Part::Owned(library, Kind::Project)).await? {
        if let Fields::Project(project) = &mut scope.fields
            && project.library_ids.contains(&library.id)
        {
            project.library_ids.retain(|id| *id != library.id);
            scope.meta.touch();
            store::scopes::update(tx, &scope).await?;
        }
    }
    Ok(())
}
