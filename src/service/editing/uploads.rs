//! Files that requests send. They live in the database: no request reads the server's disk.

use std::collections::HashMap;

use bytes::Bytes;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::service::{
    App,
    access::{Access, Edit, Granted, Guarded, Link, Permission, Reach, View, within},
};
use crate::{
    model::{
        Caller, Error, List, Project, Result, SavedRequest, Thing, Upload, Uuid, name, new_id, now,
        require,
    },
    store::{self, Db},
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
        within(app, caller, found.map(|upload| (upload.project_id, upload))).await
    }
}

pub async fn create(
    project: Granted<Thing<Project>, Edit>,
    given: UploadName,
    content: Bytes,
) -> Result<Upload> {
    let content_type = given
        .content_type
        .filter(|media| !media.is_empty())
        .unwrap_or("application/octet-stream".into());
    let (project_id, size) = (project.scope.id, content.len() as i64);
    let upload = Upload {
        id: new_id(),
        project_id,
        name: given.name,
        content_type,
        size,
        created_at: now(),
        content,
    };
    let tx = project.begin_edit().await?;
    insert(&tx, &project.app, &upload).await?;
    tx.commit().await?;
    Ok(upload)
}

pub(in crate::service) async fn insert(db: &impl Db, app: &App, upload: &Upload) -> Result<()> {
    name::check_label("name", &upload.name)?;
    require!(
        upload.content_type.parse::<mime::Mime>().is_ok(),
        "`contentType` must be a media type, such as image/png."
    );
    store::uploads::insert(
        db,
        upload,
        app.engine.keyring.seal_file(&upload.content, upload.id),
    )
    .await
}

pub async fn list(project: Granted<Thing<Project>, View>) -> Result<List<Upload>> {
    Ok(List {
        items: store::uploads::list(project.app.store.read(), project.scope.id).await?,
    })
}

pub async fn delete(upload: Granted<Upload, Edit>) -> Result<()> {
    let tx = upload.begin_edit().await?;
    store::uploads::delete(&tx, upload.thing.id).await?;
    tx.commit().await
}

pub(in crate::service) async fn with_content(
    db: &impl Db,
    app: &App,
    upload: Upload,
) -> Result<Upload> {
    let sealed = store::uploads::content(db, upload.id)
        .await?
        .ok_or(Error::NotFound("upload"))?;
    Ok(Upload {
        content: app.engine.keyring.open_file(&sealed, upload.id)?.into(),
        ..upload
    })
}

/// The uploads that these requests, and the project's providers, can send. A preview needs no `content`.
pub(in crate::service) async fn needed<'a>(
    access: &Access<impl Permission>,
    requests: impl Iterator<Item = &'a SavedRequest>,
    content: bool,
) -> Result<HashMap<Uuid, Upload>> {
    let ids: std::collections::HashSet<_> = requests
        .flat_map(|saved| saved.request.fields.body.upload_ids())
        .collect();
    let (db, mut uploads) = (access.app.store.read(), HashMap::new());
    if !ids.is_empty() {
        for upload in store::uploads::list(db, access.owner().project)
            .await?
            .into_iter()
            .filter(|it| ids.contains(&it.id))
        {
            uploads.insert(
                upload.id,
                if content {
                    with_content(db, &access.app, upload).await?
                } else {
                    upload
                },
            );
        }
    }
    Ok(uploads)
}

/// An upload that is gone or out of reach is let through alike: a request may outlive its file, and then cannot be sent.
pub(in crate::service) async fn check_link(
    db: &impl Db,
    access: &Access<impl Permission>,
    id: Uuid,
) -> Result<()> {
    let Some(upload) = store::uploads::find(db, id).await? else {
        return Ok(());
    };
    let link = Link {
        field: "fileId",
        noun: "upload",
        wanted: "an upload of this project",
    };
    match access
        .check_link(db, upload.project_id, link, |project| {
            Some(project.id) == access.scope.project_id
        })
        .await
    {
        Err(Error::NotFound(_)) => Ok(()),
        other => other,
    }
}
