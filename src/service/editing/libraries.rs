//! The rules that only libraries have.

use std::collections::HashSet;

use super::write::Write;
use crate::{
    model::{Error, Kind, Meta, Project, Result, Thing, Tree, UnlinkedProject, Uuid},
    service::App,
    store::{self, Tx, scopes::Part},
};

/// Refuses a loop of values after a change to a library. With `through`, only a loop through the
/// variable of that name is refused.
pub(super) async fn check_loops(
    tx: &Tx,
    app: &App,
    changed: &Meta,
    through: Option<&str>,
) -> Result<()> {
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
        if let Some(names) = app.engine.keyring().find_loop(&values, through) {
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
pub(super) async fn detach(write: &mut Write, library: &Meta) -> Result<Vec<UnlinkedProject>> {
    for other in store::scopes::list(&write.tx, Part::Owned(library, Kind::Library)).await? {
        if other.fields.links().parent == Some(library.id) {
            let child = other.fields.name();
            return Err(Error::Conflict(format!(
                "This library is the parent of {child}. Give that one another parent first."
            )));
        }
    }

    let in_bin = store::bin::libraries(&write.tx, library.workspace_id).await?;
    let mut unlinked = Vec::new();
    for project in store::scopes::all_projects(&write.tx, library.workspace_id).await? {
        let linked = &project.fields.library_ids;
        if linked.contains(&library.id) {
            let id = project.meta.id;
            let mut library_ids = linked.clone();
            for earlier in &in_bin {
                if earlier.unlinked.iter().any(|project| project.id == id) {
                    library_ids.push(earlier.id);
                }
            }
            unlinked.push(UnlinkedProject { id, library_ids });

            let mut others = linked.clone();
            others.retain(|id| *id != library.id);
            set_links(write, project, others).await?;
        }
    }
    Ok(unlinked)
}

/// Links a restored library again, but not to a project that has linked another since.
pub(super) async fn attach(
    write: &mut Write,
    library: &Meta,
    unlinked: &[UnlinkedProject],
) -> Result<()> {
    for project in store::scopes::all_projects(&write.tx, library.workspace_id).await? {
        let Some(before) = unlinked.iter().find(|before| before.id == project.meta.id) else {
            continue;
        };
        let linked = &project.fields.library_ids;
        if linked.iter().all(|id| before.library_ids.contains(id)) {
            let mut with_it = before.library_ids.clone();
            with_it.retain(|id| *id == library.id || linked.contains(id));
            set_links(write, project, with_it).await?;
        }
    }
    Ok(())
}

async fn set_links(write: &mut Write, old: Thing<Project>, library_ids: Vec<Uuid>) -> Result<()> {
    let mut new = old.clone();
    new.fields.library_ids = library_ids;
    write.update_scope(&old.widen(), &mut new.widen()).await
}
