//! Stores a file as a project or as environments, all or nothing.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::service::{
    access::{Access, Edit, Granted, Link, View},
    editing::uploads,
    transfer::realize::Realizer,
};
use crate::{
    formats::{
        draft::{Draft, Node},
        read::{self, Purpose},
    },
    model::{
        AuditAction, AuditTarget, Auth, Bundle, Code, Error, Fields, Folder, Kind, Meta, Notice,
        Reference, Request, Result, Role, Scripts, Thing, Tree, Upload, Uuid, Workspace, name,
        new_id, now,
    },
    store::{self, Tx},
};

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Destination {
    /// Puts the result into this project. A collection becomes a folder there.
    project_id: Option<Uuid>,
    /// In place of the name that the file gives.
    name: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    /// Such as `postman`, `openapi`, `curl` or `dotenv`.
    pub format: String,
    /// `null` for an environment of the workspace.
    pub project_id: Option<Uuid>,
    pub environment_ids: Vec<Uuid>,
    pub requests: usize,
    pub warnings: Vec<Notice>,
}

#[derive(Serialize, ToSchema)]
pub struct Parsed {
    request: Request,
    warnings: Vec<Notice>,
}

/// Reads a cURL command as a request's fields, and stores nothing.
pub fn parse_curl(_: Granted<Thing<Workspace>, View>, command: &[u8]) -> Result<Parsed> {
    let pasted = tokio::task::block_in_place(|| read::read_curl(command))?;
    Ok(Parsed {
        request: pasted.request,
        warnings: pasted.warnings,
    })
}

pub async fn import(
    workspace: Granted<Thing<Workspace>, Edit>,
    to: Destination,
    file: &[u8],
) -> Result<Imported> {
    let (_, access) = workspace.into_parts();
    let (app, db) = (&access.app, access.app.store.read());
    to.name
        .as_deref()
        .map(|name| name::check_label("name", name))
        .transpose()?;
    let mut owner = access.scope.clone();
    if let Some(id) = to.project_id {
        let link = Link {
            field: "projectId",
            noun: "project",
            wanted: "a project of this workspace",
        };
        access
            .check_link(db, id, link, |it| {
                it.kind == Kind::Project && it.workspace_id == owner.id
            })
            .await?;
        owner = store::scopes::find(db, id)
            .await?
            .ok_or(Error::NotFound("project"))?
            .meta;
    }
    let taken = store::variables::free_names(db, &owner).await?;
    let mut draft = tokio::task::block_in_place(|| read::read(file, Purpose::Store, taken))?;
    if to.project_id.is_some() {
        draft.project = draft.project.take().map(as_contents);
    }
    if let (Some(name), Some(node)) = (
        to.name,
        draft.project.as_mut().or(draft.environments.first_mut()),
    ) {
        node.fields.rename(name);
    }

    let (tx, tree) = (access.begin_edit().await?, access.tree().await?);
    let mut bundle = realize(&tx, &access, &tree, &mut owner, &mut draft).await?;
    check_secrets(&access, &mut bundle, &mut draft)?;
    let ids: HashMap<_, _> = draft
        .uploads
        .iter()
        .map(|upload| (upload.id, new_id()))
        .collect();
    for scope in &mut bundle.scopes {
        if let Fields::Request(request) = &mut scope.fields {
            request.body.files_mut().into_iter().for_each(|file| {
                *file.upload_id = file.upload_id.and_then(|id| ids.get(&id).copied())
            });
        }
    }
    store::scopes::insert(&tx, &bundle).await?;
    for upload in draft.uploads {
        let upload = Upload {
            id: ids[&upload.id],
            project_id: owner.id,
            created_at: now(),
            ..upload
        };
        uploads::insert(&tx, app, &upload).await?;
    }
    if let Some(root) = bundle
        .scopes
        .first()
        .filter(|_| bundle.variables.iter().any(|it| it.is_secret()))
    {
        access
            .audit(
                &tx,
                AuditAction::import(root.meta.kind),
                AuditTarget::new(root.meta.id, root.fields.name()),
            )
            .await?;
    }
    tx.commit().await?;
    let of = |kind| {
        bundle
            .scopes
            .iter()
            .filter(move |scope| scope.meta.kind == kind)
            .map(|scope| scope.meta.id)
    };
    Ok(Imported {
        format: draft.format.into(),
        project_id: owner.project_id,
        environment_ids: of(Kind::Environment).collect(),
        requests: of(Kind::Request).count(),
        warnings: draft.warnings,
    })
}

/// What a project becomes inside another one: a folder, or its one request if it has nothing else.
fn as_contents(mut node: Node) -> Node {
    let Fields::Project(project) = node.fields else {
        return node;
    };
    let bare = node.variables.is_empty() && project.scripts == Scripts::default();
    if bare
        && project.auth == Auth::default()
        && node.children.len() == 1
        && node.children[0].fields.kind() == Kind::Request
    {
        return node.children.remove(0);
    }
    let (name, description, auth, scripts) = (
        project.name,
        project.description,
        project.auth,
        project.scripts,
    );
    Node {
        fields: Folder {
            name,
            description,
            auth,
            scripts,
            ..Folder::default()
        }
        .into(),
        ..node
    }
}

/// `owner` becomes the new project if there is one.
async fn realize(
    tx: &Tx,
    access: &Access<Edit>,
    tree: &Tree,
    owner: &mut Meta,
    draft: &mut Draft,
) -> Result<Bundle> {
    let mut realizer = Realizer::new(&access.app.engine.keyring);
    realizer.shared = by_name(
        tree.environments
            .values()
            .map(|it| (it.meta.id, &it.fields.name)),
    );
    let mut contents = Vec::from_iter(draft.project.take());
    for name in missing_environments(&contents, &realizer.shared) {
        draft.warn(
            Code::NotImported,
            &name,
            "This workspace has no such environment, so no request selects it.",
        );
    }
    let mut libraries = by_name(
        tree.libraries
            .values()
            .map(|it| (it.meta.id, &it.fields.name)),
    );
    let mut position = 0;
    if let Some(Fields::Project(project)) = contents.first_mut().map(|node| &mut node.fields) {
        project.library_ids.clear();
        draft.libraries.retain(|name| {
            libraries
                .remove(name)
                .map(|id| project.library_ids.push(id))
                .is_none()
        });
        (*owner, contents) = realizer.scope(Some(owner), contents.remove(0));
    } else if !contents.is_empty() {
        position = store::scopes::next_position(tx, owner, None).await?;
    }
    for name in std::mem::take(&mut draft.libraries) {
        draft.warn(
            Code::NotImported,
            &name,
            "This library is not linked. Link it in the project's settings.",
        );
    }
    for environment in draft.environments.drain(..) {
        realizer.scope(Some(owner), environment);
    }
    realizer.contents(owner, contents, position)?;
    Ok(realizer.bundle)
}

/// Of several with one name, the oldest.
fn by_name<'a>(things: impl Iterator<Item = (Uuid, &'a String)>) -> HashMap<String, Uuid> {
    BTreeSet::from_iter(things)
        .into_iter()
        .rev()
        .map(|(id, name)| (name.clone(), id))
        .collect()
}

fn missing_environments(nodes: &[Node], known: &HashMap<String, Uuid>) -> BTreeSet<String> {
    let own = nodes
        .iter()
        .filter_map(|node| node.workspace_environment.clone())
        .filter(|it| !known.contains_key(it));
    own.chain(
        nodes
            .iter()
            .flat_map(|node| missing_environments(&node.children, known)),
    )
    .collect()
}

/// A file may not do what its sender could not do by hand.
fn check_secrets(access: &Access<Edit>, bundle: &mut Bundle, draft: &mut Draft) -> Result<()> {
    for variable in &mut bundle.variables {
        let named = |error| {
            Error::Invalid(format!(
                "The variable `{}` is wrong. {error}",
                variable.name
            ))
        };
        variable.options.check_hosts().map_err(named)?;
        variable
            .options
            .reference
            .as_deref()
            .map(Reference::parse)
            .transpose()
            .map_err(named)?;
        let (secret, options) = (variable.is_secret(), &mut variable.options);
        if !secret && (options.reference.is_some() || !options.hosts.is_empty()) {
            return Err(named(Error::Invalid(
                "Only a secret can have `ref` or `hosts`.".into(),
            )));
        }
        if access.role < Role::Owner && options.reference.take().is_some() {
            draft.warn(
                Code::NotImported,
                &variable.name,
                "Only an owner can set `ref`, so this secret is empty.",
            );
        }
    }
    Ok(())
}
