//! A project as a file, and a request as a cURL command. Neither holds a secret.

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::service::{
    access::{Granted, View},
    editing::uploads,
    sending::execute::{Call, open_request},
};
use crate::{
    formats::{self, export::Export},
    model::{Project, Request, Result, Thing, name},
    store::{self, scopes::Part},
};

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ExportFormat {
    #[default]
    Hushpost,
    Postman,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExportOptions {
    /// `hushpost` unless given.
    #[param(inline)]
    format: Option<ExportFormat>,
}

/// A file name in ASCII, and the file.
pub async fn project(
    project: Granted<Thing<Project>, View>,
    options: ExportOptions,
) -> Result<(String, String)> {
    let (db, tree) = (project.app.store.read(), project.tree().await?);
    let mut bundle = store::scopes::bundle(db, Part::Whole(&project.scope)).await?;
    bundle.sort();
    let libraries = tree
        .libraries
        .values()
        .map(|it| (it.meta.id, it.fields.name.clone()));
    let shared = tree
        .environments
        .values()
        .filter(|it| it.meta.project_id.is_none());
    let outside = libraries
        .chain(shared.map(|it| (it.meta.id, it.fields.name.clone())))
        .collect();
    let mut export = Export {
        bundle,
        uploads: store::uploads::list(db, project.scope.id).await?,
        outside,
    };
    let stem = name::conform(&project.thing.fields.name);
    match options.format.unwrap_or_default() {
        ExportFormat::Postman => Ok((
            format!("{stem}.postman_collection.json"),
            formats::postman::write(&export),
        )),
        ExportFormat::Hushpost => {
            for upload in &mut export.uploads {
                *upload = uploads::with_content(db, &project.app, upload.clone()).await?;
            }
            Ok((
                format!("{stem}.hushpost.json"),
                formats::native::write(&export),
            ))
        }
    }
}

pub async fn curl(request: Granted<Thing<Request>, View>, call: Call) -> Result<String> {
    let (request, access) = request.into_parts();
    let (session, saved) = open_request(&access, request, call, false).await?;
    formats::command::write(&access.app.engine.portable(&session, &saved))
}
