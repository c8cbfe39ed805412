//! Deep copies.

use std::collections::HashMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{positions, secret_stores, uploads, write::Write};
use crate::{
    engine::Keyring,
    load,
    model::{
        AuditAction, AuditTarget, Bundle, Error, Kind, Result, Scope, StoredValue, Thing, Upload,
        Uuid, Variable, Verb, limits, name, new_id, now,
    },
    service::{
        App,
        access::{Edit, Granted, Own},
        identity::members,
    },
    store::{self, Tx, scopes::Part},
};

const COPY_SUFFIX: &str = " copy";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Duplication {
    /// The original's name and `copy`, unless given.
    name: Option<String>,
}

/// Copies a scope and all that it holds. A folder or a request lands right after its original.
pub async fn duplicate<F>(granted: Granted<Thing<F>, Edit>, input: Duplication) -> Result<Scope> {
    let access = granted.into_access();
    let original = &access.scope;
    let keyring = access.app.engine.keyring();

    if original.kind == Kind::Workspace {
        access.upgrade::<Own>("Duplicating a workspace")?;
        let policy = access.app.policy;
        policy.check_workspace_creation(&access.caller.account)?;
    }
    if let Some(name) = &input.name {
        name::check_label("name", name)?;
    }

    access.reserve_memory_for(Part::Whole(original)).await?;
    let mut write = Write::begin(&access).await?;
    let mut bundle = store::scopes::bundle(&write.tx, Part::Whole(original)).await?;
    bundle.sort();
    let files = uploads_in(&write.tx, &bundle).await?;

    let ids = NewIds::new(&bundle, &files);
    for scope in &mut bundle.scopes {
        renew_scope(scope, &ids);
    }
    for variable in &mut bundle.variables {
        renew_variable(variable, &ids, keyring)?;
    }

    // The root refers to nothing else in the bundle, so it was sorted first.
    let Some(root) = bundle.scopes.first_mut() else {
        return Err(Error::NotFound(original.kind.noun()));
    };
    set_beside_original(&write.tx, root, input.name).await?;

    write.insert(&mut bundle, Verb::Duplicate).await?;
    let copy = bundle.scopes.swap_remove(0);
    copy_uploads(&write.tx, &access.app, files, &ids).await?;
    if original.kind == Kind::Workspace {
        members::add_founder(&write.tx, &access.caller, copy.meta.id).await?;
        secret_stores::copy(&write.tx, keyring, original.id, copy.meta.id).await?;
    }

    if bundle.variables.iter().any(Variable::is_secret) {
        let target = AuditTarget::new(original.id, copy.fields.name());
        access
            .audit(
                &write.tx,
                AuditAction::on(original.kind, Verb::Duplicate),
                target,
            )
            .await?;
    }
    write.commit().await?;
    Ok(copy)
}

/// The id of the copy of each scope and upload.
struct NewIds(HashMap<Uuid, Uuid>);

impl NewIds {
    fn new(bundle: &Bundle, files: &[Upload]) -> Self {
        let mut old_ids: Vec<Uuid> = bundle.scopes.iter().map(|scope| scope.meta.id).collect();
        old_ids.extend(files.iter().map(|file| file.id));

        // Lists are in the order of ids, so the new ones are handed out in the order of the old.
        old_ids.sort();
        Self(old_ids.into_iter().map(|old| (old, new_id())).collect())
    }

    /// An id that points outside of what is copied stays as it is.
    fn of(&self, old: Uuid) -> Uuid {
        self.0.get(&old).copied().unwrap_or(old)
    }
}

fn renew_scope(scope: &mut Scope, ids: &NewIds) {
    let meta = &mut scope.meta;
    meta.id = ids.of(meta.id);
    meta.workspace_id = ids.of(meta.workspace_id);
    meta.project_id = meta.project_id.map(|project| ids.of(project));
    meta.revision = 1;
    meta.created_at = now();
    meta.updated_at = meta.created_at;

    scope.fields.remap(|id| ids.of(id));
}

fn renew_variable(variable: &mut Variable, ids: &NewIds, keyring: &Keyring) -> Result<()> {
    let old_id = variable.id;
    variable.id = new_id();
    variable.scope_id = ids.of(variable.scope_id);
    variable.revision = 1;
    variable.created_at = now();
    variable.updated_at = variable.created_at;

    // A sealed value opens only under the id that it was sealed for.
    if let StoredValue::Secret(sealed) = &mut variable.value {
        *sealed = keyring.reseal(sealed, old_id, variable.id)?;
    }
    Ok(())
}

/// Gives the copy, which still has its original's name and position, its own.
async fn set_beside_original(tx: &Tx, copy: &mut Scope, name: Option<String>) -> Result<()> {
    let name = name.unwrap_or_else(|| name_for_copy(copy.fields.name()));
    copy.fields.rename(name);

    let original_position = copy.fields.links().position;
    copy.fields
        .set_position(original_position.map(|position| position + 1));
    positions::take(tx, copy).await
}

fn name_for_copy(original: &str) -> String {
    let room = limits::NAME_CHARS - COPY_SUFFIX.len();
    let kept: String = original.chars().take(room).collect();
    kept + COPY_SUFFIX
}

/// The uploads of the bundle's projects, without their content.
async fn uploads_in(tx: &Tx, bundle: &Bundle) -> Result<Vec<Upload>> {
    let mut files = Vec::new();
    for scope in &bundle.scopes {
        if scope.meta.kind == Kind::Project {
            files.extend(store::uploads::list(tx, scope.meta.id).await?);
        }
    }
    Ok(files)
}

/// The files are copied one at a time, so that only one is in memory.
async fn copy_uploads(tx: &Tx, app: &App, files: Vec<Upload>, ids: &NewIds) -> Result<()> {
    for file in files {
        load::expect_work_on(file.size as usize).await;
        let mut copy = uploads::with_content(tx, app, file).await?;
        copy.id = ids.of(copy.id);
        copy.project_id = ids.of(copy.project_id);
        uploads::insert(tx, app, &copy).await?;
    }
    Ok(())
}
