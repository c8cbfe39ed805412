//! Stores a file as a project, as a part of one, or as environments. It is all or nothing.

mod assemble;
mod nest;
mod secrets;

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use zeroize::Zeroizing;

use self::assemble::{Assembled, assemble};
use super::{source::SourceFile, sync};
pub use crate::formats::read::size_limit;
use crate::{
    formats::{
        curl::pasted,
        draft::{Draft, Format, Purpose},
        read,
    },
    load,
    model::{
        AuditAction, AuditTarget, Bundle, Error, Fields, JsonSize, Kind, Meta, Notice, Project,
        Request, Result, Scope, Thing, Upload, Uuid, Variable, Verb, Workspace, name, new_id, now,
    },
    service::{
        access::{Access, Edit, Granted, Link, View},
        editing::{mentions, uploads, write::Write},
    },
    store::{self, Tx},
};

/// A file is in memory parsed, as a draft, and as rows. This is for one that is not JSON.
const COPIES_OF_A_FILE: usize = 8;

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Destination {
    /// Puts the result into this project. A collection becomes a folder there.
    project_id: Option<Uuid>,
    /// In place of the name that the file gives.
    name: Option<String>,
    /// With an empty body, the file is fetched from here.
    url: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Imported {
    /// Such as `postman`, `openapi`, `curl` or `dotenv`.
    pub format: String,
    /// `null` for an environment of the workspace.
    #[schema(required)]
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
    let pasted = load::compute_long(|| pasted::read(command))?;
    Ok(Parsed {
        request: pasted.request,
        warnings: pasted.warnings,
    })
}

pub async fn import(
    workspace: Granted<Thing<Workspace>, Edit>,
    destination: Destination,
    body: Zeroizing<Vec<u8>>,
) -> Result<Imported> {
    let access = workspace.into_access();
    if let Some(name) = &destination.name {
        name::check_label("name", name)?;
    }
    let project = match destination.project_id {
        Some(id) => Some(find_project(&access, id).await?),
        None => None,
    };
    let owner = match &project {
        Some(project) => project.meta.clone(),
        None => access.scope.clone(),
    };

    let file = SourceFile::get(&access, body, destination.url.as_deref()).await?;
    let mut draft = read_file(&access, &owner, &file).await?;
    let address = file.address_to_keep();
    drop(file);
    if let Some(name) = destination.name {
        rename_root(&mut draft, name);
    }
    secrets::limit_to_role(&mut draft, access.role);
    if let Some(project) = &project {
        nest::warn_of_shared_headers(&project.fields, &mut draft);
    }

    // This is read before the transaction, whose holder must not wait for a second connection.
    let tree = access.tree().await?;
    let mut write = Write::begin(&access).await?;
    let mut assembled = assemble(&write.tx, &access, &tree, owner, &mut draft).await?;
    give_uploads_ids(&mut draft.uploads, &mut assembled);

    write.insert(&mut assembled.bundle, Verb::Import).await?;
    for upload in &draft.uploads {
        uploads::insert(&write.tx, &access.app, upload).await?;
    }
    if draft.format == Format::Openapi {
        sync::remember_import(&write.tx, &access, &assembled.bundle, address).await?;
    }
    audit_if_secrets(&write.tx, &access, &assembled.bundle).await?;
    write.commit().await?;

    Ok(Imported {
        format: draft.format.name(),
        project_id: assembled.owner.project_id,
        environment_ids: ids_of(&assembled.bundle, Kind::Environment),
        requests: ids_of(&assembled.bundle, Kind::Request).len(),
        warnings: draft.warnings,
    })
}

async fn find_project(access: &Access<Edit>, id: Uuid) -> Result<Thing<Project>> {
    let db = access.app.store.read();
    let link = Link {
        field: "projectId",
        noun: "project",
        wanted: "a project of this workspace",
    };
    let fits = |scope: &Meta| scope.kind == Kind::Project && scope.workspace_id == access.scope.id;
    access.check_link(db, id, link, fits).await?;

    let project = store::scopes::find(db, id).await?;
    project
        .and_then(Scope::narrow)
        .ok_or(Error::NotFound("project"))
}

/// Reads the file in the shape that fits `owner`, which is a workspace or a project.
async fn read_file(access: &Access<Edit>, owner: &Meta, file: &SourceFile) -> Result<Draft> {
    reserve_memory_for_reading(&file.content).await?;

    let taken = mentions::unmentioned_names(access.app.store.read(), owner).await?;
    let address = file.address.as_ref();
    let mut draft =
        load::compute_long(|| read::read(&file.content, address, Purpose::Store, taken))?;

    if owner.kind == Kind::Project {
        draft.project = draft.project.map(nest::as_item_of_project);
    }
    Ok(draft)
}

pub(super) async fn reserve_memory_for_reading(file: &[u8]) -> Result<()> {
    let as_json = JsonSize::of(file).parsed_bytes();
    load::reserve(as_json.max(file.len() * COPIES_OF_A_FILE)).await
}

/// Renames the project, or the first environment of a file that has none.
fn rename_root(draft: &mut Draft, name: String) {
    if let Some(root) = draft.project.as_mut().or(draft.environments.first_mut()) {
        root.fields.rename(name);
    }
}

/// Makes the uploads the project's own, and points the requests' bodies at their new ids.
fn give_uploads_ids(uploads: &mut [Upload], assembled: &mut Assembled) {
    let mut new_ids = HashMap::new();
    for upload in uploads {
        let id = new_id();
        new_ids.insert(upload.id, id);
        upload.id = id;
        upload.project_id = assembled.owner.id;
        upload.created_at = now();
    }

    for scope in &mut assembled.bundle.scopes {
        let Fields::Request(request) = &mut scope.fields else {
            continue;
        };
        for file in request.body.files_mut() {
            *file.upload_id = file.upload_id.and_then(|id| new_ids.get(&id).copied());
        }
    }
}

/// One entry stands for all the secrets of an import, and names the first thing that it made.
async fn audit_if_secrets(tx: &Tx, access: &Access<Edit>, bundle: &Bundle) -> Result<()> {
    if bundle.variables.iter().any(Variable::is_secret)
        && let Some(root) = bundle.scopes.first()
    {
        let action = AuditAction::on(root.meta.kind, Verb::Import);
        let target = AuditTarget::new(root.meta.id, root.fields.name());
        access.audit(tx, action, target).await?;
    }
    Ok(())
}

fn ids_of(bundle: &Bundle, kind: Kind) -> Vec<Uuid> {
    let of_kind = bundle.scopes.iter().filter(|scope| scope.meta.kind == kind);
    of_kind.map(|scope| scope.meta.id).collect()
}
