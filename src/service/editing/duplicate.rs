//! Deep copies.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::service::{
    access::{Edit, Granted, Own},
    editing::links,
    editing::uploads,
};
use crate::{
    engine::Keyring,
    model::{
        AuditAction, AuditTarget, Bundle, Error, Kind, Links, Meta, Result, Scope, StoredValue,
        Thing, Upload, Uuid, limits, name, new_id, now,
    },
    store::{self, scopes::Part},
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Duplication {
    /// The original's name and `copy`, unless given.
    name: Option<String>,
}

pub async fn duplicate<F>(
    original: Granted<Thing<F>, Edit>,
    Duplication { name }: Duplication,
) -> Result<Scope> {
    let (_, access) = original.into_parts();
    let (app, root) = (&access.app, &access.scope);
    if root.kind == Kind::Workspace {
        access.upgrade::<Own>("Duplicating a workspace")?;
    }
    name.as_deref()
        .map(|name| name::check_label("name", name))
        .transpose()?;

    let tx = access.begin_edit().await?;
    let mut bundle = store::scopes::bundle(&tx, Part::Whole(root)).await?;
    bundle.sort();
    let mut files = Vec::new();
    for project in bundle
        .scopes
        .iter()
        .filter(|scope| scope.meta.kind == Kind::Project)
    {
        files.append(&mut store::uploads::list(&tx, project.meta.id).await?);
    }
    let ids = renew(&mut bundle, &files, &app.engine.keyring)?;
    // The root refers to nothing else in the bundle, so it sorts first.
    let copy = bundle
        .scopes
        .first_mut()
        .ok_or(Error::NotFound(root.kind.noun()))?;
    let kept: String = copy
        .fields
        .name()
        .chars()
        .take(limits::NAME_CHARS - 5)
        .collect();
    copy.fields.rename(name.unwrap_or(kept + " copy"));
    let links = copy.fields.links();
    copy.fields.set_links(Links {
        position: links.position.map(|position| position + 1),
        ..links
    });
    links::place(&tx, copy, None).await?;

    let copy = copy.clone();
    store::scopes::insert(&tx, &bundle).await?;
    for file in files {
        let (id, project_id) = (ids[&file.id], ids[&file.project_id]);
        uploads::insert(
            &tx,
            app,
            &Upload {
                id,
                project_id,
                ..uploads::with_content(&tx, app, file).await?
            },
        )
        .await?;
    }
    if bundle.variables.iter().any(|variable| variable.is_secret()) {
        access
            .audit(
                &tx,
                AuditAction::duplicate(root.kind),
                AuditTarget::new(root.id, copy.fields.name()),
            )
            .await?;
    }
    if root.kind == Kind::Workspace {
        crate::service::identity::members::add_founder(&tx, &access.caller, copy.meta.id).await?;
        crate::service::editing::secret_stores::copy(
            &tx,
            &app.engine.keyring,
            root.id,
            copy.meta.id,
        )
        .await?;
    }
    tx.commit().await?;
    Ok(copy)
}

/// Gives everything a new id, and remaps each id that points inside the bundle.
fn renew(bundle: &mut Bundle, files: &[Upload], keyring: &Keyring) -> Result<HashMap<Uuid, Uuid>> {
    let mut old: Vec<Uuid> = bundle
        .scopes
        .iter()
        .map(|scope| scope.meta.id)
        .chain(files.iter().map(|file| file.id))
        .collect();
    // Lists are in the order of ids, so the new ones are handed out in the order of the old.
    old.sort();
    let ids: HashMap<Uuid, Uuid> = old.into_iter().map(|id| (id, new_id())).collect();
    let (map, time) = (|id: Uuid| ids.get(&id).copied().unwrap_or(id), now());
    for Scope { meta, fields } in &mut bundle.scopes {
        let (id, workspace_id, project_id) = (
            map(meta.id),
            map(meta.workspace_id),
            meta.project_id.map(map),
        );
        *meta = Meta {
            id,
            workspace_id,
            project_id,
            kind: meta.kind,
            revision: 1,
            created_at: time,
            updated_at: time,
        };
        fields.remap(map);
    }
    for variable in &mut bundle.variables {
        let old = std::mem::replace(&mut variable.id, new_id());
        if let StoredValue::Secret(sealed) = &mut variable.value {
            *sealed = keyring.seal(&keyring.open(sealed, old)?, variable.id);
        }
        (variable.scope_id, variable.revision) = (map(variable.scope_id), 1);
        (variable.created_at, variable.updated_at) = (time, time);
    }
    Ok(ids)
}
