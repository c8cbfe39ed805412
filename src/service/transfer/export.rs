//! A project as a file, and a request as a cURL command. Neither holds a secret.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::left_out;
use crate::{
    engine::Redacted,
    formats::{self, export::Export},
    load,
    model::{Error, Fields, Portable, Project, Result, Thing, Tree, Uuid, limits, name},
    service::{
        App,
        access::{Bounds, Granted, View},
        editing::uploads,
        sending::target::{Opened, Target},
    },
    store::{self, scopes::Part},
};

#[derive(Clone, Copy, Default, PartialEq, Deserialize, ToSchema)]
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

pub struct ExportedFile {
    /// A name to save it under, in ASCII.
    pub name: String,
    pub text: String,
    /// What the file lacks. They are not in it, so that it stays as other tools expect it.
    pub warnings: Vec<String>,
}

pub async fn project(
    project: Granted<Thing<Project>, View>,
    options: ExportOptions,
) -> Result<ExportedFile> {
    let db = project.app.store.read();
    let tree = project.tree().await?;

    let whole = Part::Whole(&project.scope);
    project.reserve_memory_for(whole).await?;
    let mut export = Export {
        bundle: store::scopes::bundle(db, whole).await?,
        uploads: store::uploads::list(db, project.scope.id).await?,
        outside: names_outside_project(&tree),
    };
    if project.bounds.is_limited() {
        keep_within(&project.bounds, &mut export);
    }
    export.bundle.sort();

    let format = options.format.unwrap_or_default();
    let warnings = left_out::warnings(&export, format, &tree, &project.bounds);

    let stem = name::conform(&project.thing.fields.name);
    let file = match format {
        ExportFormat::Postman => ExportedFile {
            name: format!("{stem}.postman_collection.json"),
            text: formats::postman::write(&export),
            warnings,
        },
        ExportFormat::Hushpost => ExportedFile {
            name: format!("{stem}.hushpost.json"),
            text: write_with_uploads(&project.app, export).await?,
            warnings,
        },
    };
    Ok(file)
}

fn keep_within(bounds: &Bounds, export: &mut Export) {
    let bundle = &mut export.bundle;
    bundle.scopes = bounds.show_all(std::mem::take(&mut bundle.scopes));
    bundle
        .variables
        .retain(|variable| bounds.sees_variable(variable));
    export.outside.retain(|id, _name| bounds.sees(*id));

    let mut sent_uploads = HashSet::new();
    for scope in &mut bundle.scopes {
        let mut links = scope.fields.links();
        for hidden in links.environments.ids().filter(|id| !bounds.sees(*id)) {
            links.environments = links.environments.without(hidden);
        }
        scope.fields.set_links(links);

        if let Fields::Request(request) = &scope.fields {
            sent_uploads.extend(request.body.upload_ids());
        }
    }
    export
        .uploads
        .retain(|upload| sent_uploads.contains(&upload.id));
}

/// Only hushpost's own format holds the content of uploads.
async fn write_with_uploads(app: &App, mut export: Export) -> Result<String> {
    check_importable(uploads::total_size(&export.uploads))?;
    uploads::reserve_memory_for(&export.uploads).await?;
    for upload in &mut export.uploads {
        *upload = uploads::with_content(app.store.read(), app, upload.clone()).await?;
    }

    let text = formats::native::write(&export);
    check_importable(text.len())?;
    Ok(text)
}

/// A file that cannot be imported again would be mistaken for a backup.
fn check_importable(bytes: usize) -> Result<()> {
    if bytes > limits::EXPORT {
        return Err(Error::Conflict(format!(
            "With its uploads this project makes a file of over {} MiB, which could not be \
             imported again. Delete uploads, or export in Postman's format, which leaves them out.",
            limits::EXPORT >> 20
        )));
    }
    Ok(())
}

/// The names of the workspace's libraries and of its own environments.
fn names_outside_project(tree: &Tree) -> HashMap<Uuid, String> {
    let mut names = HashMap::new();
    for library in tree.libraries.values() {
        names.insert(library.meta.id, library.fields.name.clone());
    }
    for environment in tree.environments.values() {
        if environment.meta.project_id.is_none() {
            names.insert(environment.meta.id, environment.fields.name.clone());
        }
    }
    names
}

/// The request for another tool to send, with a placeholder for each secret.
pub async fn portable(target: Target<View>) -> Result<Redacted<Portable>> {
    let Opened {
        access,
        saved,
        session,
    } = target.open_to_show().await?;
    Ok(load::compute_long(|| {
        session.portable(&access.app.engine, &saved)
    }))
}

pub async fn curl(target: Target<View>) -> Result<String> {
    let request = portable(target).await?;
    load::compute_long(|| formats::curl::write(&request))
}
