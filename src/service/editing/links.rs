//! The rules for what a scope refers to: its parent, its place among its siblings, and its environments.

use std::collections::HashMap;

use crate::service::{
    access::{Access, Link, Permission},
    editing::libraries,
};
use crate::{
    model::{Environments, Fields, Kind, Links, Meta, Result, Scope, Tree, Uuid, limits, require},
    store::{self, Db, Tx},
};

const WORKSPACE_ENVIRONMENT: Link = Link {
    field: "workspaceEnvironmentId",
    noun: "environment",
    wanted: "an environment of this workspace itself",
};
const PROJECT_ENVIRONMENT: Link = Link {
    field: "projectEnvironmentId",
    noun: "environment",
    wanted: "an environment of this project",
};

pub(in crate::service) async fn check(
    db: &impl Db,
    access: &Access<impl Permission>,
    scope: &Scope,
) -> Result<()> {
    let (meta, links) = (&scope.meta, scope.fields.links());
    check_environments(db, access, links.environments, None).await?;
    if let Fields::Project(project) = &scope.fields {
        for library in &project.library_ids {
            libraries::check_link(db, access, *library, "libraryIds").await?;
        }
    }
    if let Fields::Request(request) = &scope.fields {
        for upload in request.body.upload_ids() {
            crate::service::editing::uploads::check_link(db, access, upload).await?;
        }
    }
    let Some(parent) = links.parent else {
        return Ok(());
    };
    let field = if meta.kind == Kind::Request {
        "folderId"
    } else {
        "parentId"
    };
    let link = Link {
        field,
        noun: "folder",
        wanted: "a folder of this project",
    };
    match meta.kind {
        Kind::Library => libraries::check_link(db, access, parent, field).await?,
        _ => {
            access
                .check_link(db, parent, link, |it| {
                    it.kind == Kind::Folder && it.project_id == meta.project_id
                })
                .await?
        }
    }
    if meta.kind != Kind::Request {
        check_nesting(store::scopes::parents(db, meta).await?, meta, parent)?;
    }
    Ok(())
}

/// With a `tree`, the database is asked only about an id that is wrong.
pub(in crate::service) async fn check_environments(
    db: &impl Db,
    access: &Access<impl Permission>,
    chosen: Environments,
    tree: Option<&Tree>,
) -> Result<()> {
    let owner = &access.scope;
    for (id, link, project) in [
        (
            chosen.workspace_environment_id,
            WORKSPACE_ENVIRONMENT,
            false,
        ),
        (chosen.project_environment_id, PROJECT_ENVIRONMENT, true),
    ] {
        let Some(id) = id else { continue };
        let fits = |it: &Meta| {
            let owned = if project {
                it.project_id.is_some() && it.project_id == owner.project_id
            } else {
                it.project_id.is_none()
            };
            it.kind == Kind::Environment && it.workspace_id == owner.workspace_id && owned
        };
        if !tree
            .and_then(|tree| tree.environments.get(&id))
            .is_some_and(|environment| fits(&environment.meta))
        {
            access.check_link(db, id, link, fits).await?;
        }
    }
    Ok(())
}

fn check_nesting(
    mut parents: HashMap<Uuid, Option<Uuid>>,
    moved: &Meta,
    parent: Uuid,
) -> Result<()> {
    parents.insert(moved.id, Some(parent));
    let chain = |from: Uuid| {
        std::iter::successors(Some(from), |id| *parents.get(id)?).take(limits::NESTING + 1)
    };
    let noun = moved.kind.noun();
    require!(
        chain(parent).all(|id| id != moved.id),
        "`parentId` would put this {noun} inside itself."
    );
    let fits = parents
        .keys()
        .all(|id| chain(*id).count() <= limits::NESTING);
    require!(
        fits,
        "`parentId` would nest a {noun} more than {} deep.",
        limits::NESTING
    );
    Ok(())
}

/// Gives a folder or request its position, and moves its siblings out of the way. `old` is where it was.
pub(in crate::service) async fn place(
    tx: &Tx,
    scope: &mut Scope,
    old: Option<Links>,
) -> Result<()> {
    let (meta, links) = (&scope.meta, scope.fields.links());
    if !matches!(meta.kind, Kind::Folder | Kind::Request) {
        return Ok(());
    }
    if old.is_some_and(|old| (old.parent, old.position) == (links.parent, links.position)) {
        return Ok(());
    }
    if let Some(old) = old {
        vacate(tx, meta, old).await?;
    }
    match links.position {
        Some(position) => store::scopes::shift(tx, meta, links.parent, position, 1).await?,
        None => {
            let position = Some(store::scopes::next_position(tx, meta, links.parent).await?);
            scope.fields.set_links(Links { position, ..links });
        }
    }
    Ok(())
}

/// Closes the gap that a folder or request leaves, so that a position is also an index.
pub(in crate::service) async fn vacate(tx: &Tx, meta: &Meta, old: Links) -> Result<()> {
    let Some(position) = old.position else {
        return Ok(());
    };
    store::scopes::shift(tx, meta, old.parent, position + 1, -1).await
}
