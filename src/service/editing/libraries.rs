//! The rules that only libraries have.

use std::collections::HashSet;

use crate::service::access::{Access, Link, Permission};
use crate::{
    model::{Error, Fields, Kind, Meta, Result, Scope, Tree, Uuid, now},
    store::{self, Db, Tx, scopes::Part},
};

pub(in crate::service) async fn check_link(
    db: &impl Db,
    access: &Access<impl Permission>,
    id: Uuid,
    field: &'static str,
) -> Result<()> {
    let link = Link {
        field,
        noun: "library",
        wanted: "a library of this workspace",
    };
    access
        .check_link(db, id, link, |it| {
            it.kind == Kind::Library && it.workspace_id == access.scope.workspace_id
        })
        .await
}

/// After a change to a library: refuses a loop within it, or within a descendant, and their ancestors.
pub(in crate::service) async fn check_loops(
    tx: &Tx,
    access: &Access<impl Permission>,
    library: &Meta,
    through: Option<&str>,
) -> Result<()> {
    let tree = Tree::new(store::scopes::bundle(tx, Part::Surroundings(library)).await?)?;
    let parents: HashSet<_> = tree
        .libraries
        .values()
        .filter_map(|it| it.fields.parent_id)
        .collect();
    // A loop in any library is also one in each of its descendants, so only the last ones are searched.
    let mut leaves: Vec<_> = tree
        .libraries
        .keys()
        .filter(|id| !parents.contains(id))
        .collect();
    leaves.sort();
    for leaf in leaves {
        let chain = tree.library_walk(&[*leaf]);
        if chain.iter().any(|it| it.meta.id == library.id) {
            let values: Vec<_> = chain
                .iter()
                .flat_map(|it| tree.variables(it.meta.id))
                .collect();
            if let Some(names) = access.app.engine.keyring.find_loop(&values, through) {
                return Err(Error::Invalid(format!(
                    "This would close a loop of values: {} → {}.",
                    names.join(" → "),
                    names[0]
                )));
            }
        }
    }
    Ok(())
}

/// Before a library is deleted: refuses a parent, and unlinks it from projects.
pub(in crate::service) async fn detach(tx: &Tx, library: &Meta) -> Result<()> {
    let libraries = store::scopes::list(tx, Part::Owned(library, Kind::Library)).await?;
    if let Some(child) = libraries
        .iter()
        .find(|it| it.fields.links().parent == Some(library.id))
    {
        let message = format!(
            "This library is the parent of {}. Give that one another parent first.",
            child.fields.name()
        );
        return Err(Error::Conflict(message));
    }
    for Scope {
        mut meta,
        mut fields,
    } in store::scopes::list(tx, Part::Owned(library, Kind::Project)).await?
    {
        if let Fields::Project(project) = &mut fields
            && project.library_ids.contains(&library.id)
        {
            project.library_ids.retain(|id| *id != library.id);
            (meta.revision, meta.updated_at) = (meta.revision + 1, now());
            store::scopes::update(tx, &Scope { meta, fields }).await?;
        }
    }
    Ok(())
}
