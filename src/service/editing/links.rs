//! Checks the ids that a scope refers to: its parent, environments, libraries and uploads.

use std::collections::HashMap;

use super::uploads;
use crate::{
    model::{Environments, Fields, Kind, Meta, Result, Scope, Tree, Uuid, limits, require},
    service::access::{Access, Link, Permission},
    store::{self, Db},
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
    match &scope.fields {
        Fields::Workspace(_) | Fields::Environment(_) => {}
        Fields::Library(library) => {
            if let Some(parent) = library.parent_id {
                check_library(db, access, parent, "parentId").await?;
                check_nesting(db, &scope.meta, parent).await?;
            }
        }
        Fields::Project(project) => {
            for library in &project.library_ids {
                check_library(db, access, *library, "libraryIds").await?;
            }
        }
        Fields::Folder(folder) => {
            if let Some(parent) = folder.parent_id {
                check_folder(db, access, parent, "parentId").await?;
                check_nesting(db, &scope.meta, parent).await?;
            }
        }
        Fields::Gateway(gateway) => {
            check_environments(db, access, gateway.environments(), None).await?;
            if let Some(folder) = gateway.folder_id {
                check_folder(db, access, folder, "folderId").await?;
            }
        }
        Fields::Request(request) => {
            check_environments(db, access, request.environments(), None).await?;
            for upload in request.body.upload_ids() {
                uploads::check_link(db, access, upload).await?;
            }
            if let Some(folder) = request.folder_id {
                check_folder(db, access, folder, "folderId").await?;
            }
        }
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
    let is_environment = |linked: &Meta| {
        linked.kind == Kind::Environment && linked.workspace_id == owner.workspace_id
    };

    if let Some(id) = chosen.workspace_environment_id {
        let fits = |linked: &Meta| is_environment(linked) && linked.project_id.is_none();
        if !environment_in(tree, id).is_some_and(fits) {
            access
                .check_link(db, id, WORKSPACE_ENVIRONMENT, fits)
                .await?;
        }
    }

    if let Some(id) = chosen.project_environment_id {
        let fits = |linked: &Meta| is_environment(linked) && share_project(linked, owner);
        if !environment_in(tree, id).is_some_and(fits) {
            access.check_link(db, id, PROJECT_ENVIRONMENT, fits).await?;
        }
    }
    Ok(())
}

fn environment_in(tree: Option<&Tree>, id: Uuid) -> Option<&Meta> {
    let environment = tree?.environments.get(&id)?;
    Some(&environment.meta)
}

fn share_project(one: &Meta, other: &Meta) -> bool {
    one.project_id.is_some() && one.project_id == other.project_id
}

async fn check_library(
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
    let workspace = access.scope.workspace_id;
    let fits = |linked: &Meta| linked.kind == Kind::Library && linked.workspace_id == workspace;
    access.check_link(db, id, link, fits).await
}

async fn check_folder(
    db: &impl Db,
    access: &Access<impl Permission>,
    id: Uuid,
    field: &'static str,
) -> Result<()> {
    let link = Link {
        field,
        noun: "folder",
        wanted: "a folder of this project",
    };
    let fits = |linked: &Meta| linked.kind == Kind::Folder && share_project(linked, &access.scope);
    access.check_link(db, id, link, fits).await
}

/// Refuses a parent that would put a folder or a library inside itself, or nest any too deep.
pub(super) async fn check_nesting(db: &impl Db, moved: &Meta, parent: Uuid) -> Result<()> {
    let noun = moved.kind.noun();
    let mut parents = store::scopes::parents(db, moved).await?;
    parents.insert(moved.id, Some(parent));

    let is_inside_itself = lineage(&parents, parent).any(|ancestor| ancestor == moved.id);
    require!(
        !is_inside_itself,
        "`parentId` would put this {noun} inside itself."
    );

    let is_too_deep = |id: &Uuid| lineage(&parents, *id).count() > limits::NESTING;
    require!(
        !parents.keys().any(is_too_deep),
        "`parentId` would nest a {noun} more than {} deep.",
        limits::NESTING
    );
    Ok(())
}

/// A scope and its ancestors. It stops one past the limit, so that a loop ends too.
fn lineage(parents: &HashMap<Uuid, Option<Uuid>>, start: Uuid) -> impl Iterator<Item = Uuid> {
    let parent_of = move |id: &Uuid| parents.get(id).copied().flatten();
    std::iter::successors(Some(start), parent_of).take(limits::NESTING + 1)
}
