//! Files that requests send. They live in the database: no request reads the server's disk.

use std::collections::{HashMap, HashSet};

use bytes::Bytes;
use serde::Deserialize;
use utoipa::IntoParams;

use super::write::Write;
use crate::{
    load,
    model::{
        AuditAction, AuditTarget, Caller, ChangeTarget, Error, List, Meta, Project, Result,
        SavedRequest, Subject, Thing, Upload, Uuid, Verb, new_id, now,
    },
    service::{
        App,
        access::{Access, Edit, Granted, Guarded, Link, Permission, Reach, View, within},
    },
    store::{self, Db},
};

const DEFAULT_CONTENT_TYPE: &str = "application/octet-stream";

/// A file that is read is in memory as the database gave it, opened, and in what is made of it.
const COPIES_WHEN_READ: usize = 4;

const FILE: Link = Link {
    field: "fileId",
    noun: "upload",
    wanted: "an upload of this project",
};

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct UploadName {
    name: String,
    /// `application/octet-stream` unless given.
    content_type: Option<String>,
}

impl Guarded for Upload {
    const NOUN: &str = "upload";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::uploads::find(app.store.read(), id).await?;
        let held = found.map(|upload| (upload.project_id, upload));
        within(app, caller, held, |bounds, upload| {
            bounds.sees_all_of(upload.project_id)
        })
        .await
    }
}

pub async fn create(
    project: Granted<Thing<Project>, Edit>,
    given: UploadName,
    content: Bytes,
) -> Result<Upload> {
    let content_type = match given.content_type {
        Some(content_type) if !content_type.is_empty() => content_type,
        _ => DEFAULT_CONTENT_TYPE.to_owned(),
    };
    let upload = Upload {
        id: new_id(),
        project_id: project.scope.id,
        name: given.name,
        content_type,
        size: content.len() as i64,
        created_at: now(),
        content,
    };

    reserve_memory_for([&upload]).await?;
    let write = Write::begin(&project).await?;
    insert(&write.tx, &project.app, &upload).await?;
    write
        .log(Verb::Create, change_target(&upload, &project.scope))
        .await?;
    write.commit().await?;
    Ok(upload)
}

/// Checks an upload, and stores it sealed.
pub(in crate::service) async fn insert(db: &impl Db, app: &App, upload: &Upload) -> Result<()> {
    Upload::check(&upload.name, &upload.content_type)?;

    let sealed = app.engine.keyring().seal_file(&upload.content, upload.id);
    store::uploads::insert(db, upload, sealed).await
}

pub async fn list(project: Granted<Thing<Project>, View>) -> Result<List<Upload>> {
    let mut items = store::uploads::list(project.app.store.read(), project.scope.id).await?;
    items.retain(|upload| project.bounds.sees_all_of(upload.project_id));
    Ok(List { items })
}

pub async fn delete(granted: Granted<Upload, Edit>) -> Result<()> {
    let upload = &granted.thing;
    let target = AuditTarget::new(upload.id, &upload.name);

    let write = Write::begin(&granted).await?;
    store::uploads::delete(&write.tx, upload.id).await?;
    granted
        .audit(&write.tx, AuditAction::UploadDelete, target)
        .await?;
    write
        .log(Verb::Delete, change_target(upload, &granted.scope))
        .await?;
    write.commit().await
}

pub(super) fn change_target(upload: &Upload, project: &Meta) -> ChangeTarget {
    ChangeTarget::new(Subject::Upload, upload.id, &upload.name, project)
}

/// For reading the content of these uploads.
pub(in crate::service) async fn reserve_memory_for(
    uploads: impl IntoIterator<Item = &Upload>,
) -> Result<()> {
    load::reserve(total_size(uploads) * COPIES_WHEN_READ).await
}

pub(in crate::service) fn total_size<'a>(uploads: impl IntoIterator<Item = &'a Upload>) -> usize {
    let sizes = uploads.into_iter().map(|upload| upload.size as usize);
    sizes.sum()
}

/// Fills in the content of an upload that was listed without it.
pub(in crate::service) async fn with_content(
    db: &impl Db,
    app: &App,
    mut upload: Upload,
) -> Result<Upload> {
    let Some(sealed) = store::uploads::content(db, upload.id).await? else {
        return Err(Error::NotFound("upload"));
    };
    upload.content = app.engine.keyring().open_file(&sealed, upload.id)?.into();
    Ok(upload)
}

/// The uploads that these requests can send, without their content.
pub(in crate::service) async fn used_by<'a>(
    access: &Access<impl Permission>,
    requests: impl IntoIterator<Item = &'a SavedRequest>,
) -> Result<HashMap<Uuid, Upload>> {
    let mut ids = HashSet::new();
    for saved in requests {
        ids.extend(saved.request.fields.body.upload_ids());
    }

    let db = access.app.store.read();
    let mut uploads = HashMap::new();
    if let Some(project) = access.scope.project_id
        && !ids.is_empty()
    {
        for upload in store::uploads::list(db, project).await? {
            if ids.contains(&upload.id) {
                uploads.insert(upload.id, upload);
            }
        }
    }
    Ok(uploads)
}

/// Refuses an upload of another project.
///
/// A request may outlive its file, so an upload that is gone is let through. So is one that the
/// caller cannot see, which must look the same. Such a request is saved, and cannot be sent.
pub(super) async fn check_link(
    db: &impl Db,
    access: &Access<impl Permission>,
    id: Uuid,
) -> Result<()> {
    let Some(upload) = store::uploads::find(db, id).await? else {
        return Ok(());
    };

    let is_this_project = |project: &Meta| Some(project.id) == access.scope.project_id;
    match access
        .check_link(db, upload.project_id, FILE, is_this_project)
        .await
    {
        Err(Error::NotFound(_)) => Ok(()),
        other => other,
    }
}
