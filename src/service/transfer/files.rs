//! Pull, diff and push. The caller sends its folder, and gets back what to change in it.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::bases::{self, Slot};
pub use crate::formats::folder::exchange::Exchanged;
use crate::{
    formats::{
        file_tree::FileTree,
        folder::{
            self, ProjectFiles,
            exchange::{Exchange, OnConflict, PushRecord},
        },
    },
    load,
    model::{Error, Kind, Project, Result, Thing, Workspace, name},
    service::{
        access::{Access, Edit, Granted, View},
        editing::{
            reshape::{StoredProject, reshape},
            write::Write,
        },
    },
    store::{self, Db, bases::Source, scopes::Part},
};

/// A body is in memory as it came, decoded, and parsed. Each YAML value is parsed several times over.
const COPIES_OF_A_BODY: usize = 4;
const BYTES_PER_VALUE: usize = 400;

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SentFolder {
    /// The content of each file, in base64 and by its path. That includes this project's file in
    /// `.hushpost`, if there is one.
    #[schema(value_type = HashMap<String, String>)]
    pub folder: FileTree,
}

#[derive(Serialize, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PullOptions {
    /// The project wins each conflict.
    #[serde(default)]
    pub force: bool,
    /// The files become just as the project is.
    #[serde(default)]
    pub overwrite: bool,
}

#[derive(Serialize, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PushOptions {
    /// The files win each conflict.
    #[serde(default)]
    pub force: bool,
    /// The project becomes just as the files are.
    #[serde(default)]
    pub overwrite: bool,
    /// Nothing is changed.
    #[serde(default)]
    pub dry_run: bool,
}

#[derive(Serialize, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct FirstPushOptions {
    /// The new project's.
    pub name: String,
    /// Nothing is changed.
    #[serde(default)]
    pub dry_run: bool,
}

pub async fn pull(
    project: Granted<Thing<Project>, View>,
    options: PullOptions,
    body: &[u8],
) -> Result<Exchanged> {
    let tree = read_tree(&project, body).await?;
    let files = if folder::has_content(&tree) {
        load::compute_long(|| ProjectFiles::read(&tree))?
    } else {
        ProjectFiles::default()
    };

    StoredProject::reserve_memory(&project).await?;
    let Current { stored, record } = read_current(project.app.store.read(), &project).await?;

    load::compute_long(|| {
        let exchange = Exchange::new(&tree, files, &stored.snapshot, record)?;
        Ok(exchange.pull(on_conflict(options.force, options.overwrite)))
    })
}

pub async fn diff(project: Granted<Thing<Project>, View>, body: &[u8]) -> Result<Exchanged> {
    let tree = read_tree(&project, body).await?;
    let files = load::compute_long(|| ProjectFiles::read(&tree))?;

    StoredProject::reserve_memory(&project).await?;
    let Current { stored, record } = read_current(project.app.store.read(), &project).await?;

    load::compute_long(|| Ok(Exchange::new(&tree, files, &stored.snapshot, record)?.diff()))
}

pub async fn push(
    project: Granted<Thing<Project>, Edit>,
    options: PushOptions,
    body: &[u8],
) -> Result<Exchanged> {
    StoredProject::reserve_memory(&project).await?;
    store_folder(&project, &project.thing.fields.name, options, body).await
}

/// Makes the project.
pub async fn push_first(
    workspace: Granted<Thing<Workspace>, Edit>,
    options: FirstPushOptions,
    body: &[u8],
) -> Result<Exchanged> {
    name::check_label("name", &options.name)?;
    let push_options = PushOptions {
        force: false,
        overwrite: false,
        dry_run: options.dry_run,
    };
    store_folder(&workspace, &options.name, push_options, body).await
}

/// `access` is about the project, or about the workspace in which it is to be made.
async fn store_folder(
    access: &Access<Edit>,
    name: &str,
    options: PushOptions,
    body: &[u8],
) -> Result<Exchanged> {
    let tree = read_tree(access, body).await?;
    let files = load::compute_long(|| ProjectFiles::read(&tree))?;

    let mut write = Write::begin(access).await?;
    if access.scope.kind == Kind::Workspace {
        refuse_twin(&write.tx, access, name).await?;
    }

    let Current { stored, record } = read_current(&write.tx, access).await?;
    let push = load::compute_long(|| -> Result<_> {
        let exchange = Exchange::new(&tree, files, &stored.snapshot, record)?;
        Ok(exchange.push(
            name,
            &stored.names,
            on_conflict(options.force, options.overwrite),
        ))
    })?;

    let mut exchanged = push.exchanged;
    let Some(to_store) = push.to_store else {
        return Ok(exchanged);
    };

    // A dry run writes too, so that it is refused whenever the push would be. It is then rolled back.
    exchanged
        .warnings
        .extend(reshape(&mut write, access, &stored, &to_store.project).await?);
    if options.dry_run {
        exchanged.files = Default::default();
        return Ok(exchanged);
    }

    let project_id = to_store.project.project_id().unwrap_or_default();
    let slot = Slot {
        project_id,
        scope_id: project_id,
        source: Source::Files,
    };
    bases::put(&write.tx, &access.app, slot, &to_store.record).await?;
    write.commit().await?;

    access.app.housekeeper.note_deletion();
    Ok(exchanged)
}

async fn read_tree<P>(access: &Access<P>, body: &[u8]) -> Result<FileTree> {
    if access.bounds.is_limited() {
        let refusal = "Your limits hide a part of the project, so it cannot be kept as files.";
        return Err(Error::Forbidden(refusal.into()));
    }

    load::reserve(body.len() * COPIES_OF_A_BODY).await?;
    let sent: SentFolder = load::compute_on(body.len(), || {
        serde_json::from_slice(body).map_err(|_| {
            let form = r#"{"folder": {"hushpost.yaml": "<base64>"}}"#;
            Error::Invalid(format!(
                "The body must have the form {form}, with no path that leads outside."
            ))
        })
    })?;

    load::reserve(folder::value_count(&sent.folder) * BYTES_PER_VALUE).await?;
    Ok(sent.folder)
}

struct Current {
    stored: StoredProject,
    record: PushRecord,
}

async fn read_current<P>(db: &impl Db, access: &Access<P>) -> Result<Current> {
    let mut records = bases::read(db, &access.app, &access.scope, Source::Files).await?;
    let record: PushRecord = records
        .pop()
        .map(|opened| opened.record)
        .unwrap_or_default();

    let stored =
        StoredProject::read(db, &access.app, &access.scope, &record.retired_uploads).await?;
    Ok(Current { stored, record })
}

/// Two first pushes at once would otherwise make two projects.
async fn refuse_twin(db: &impl Db, workspace: &Access<Edit>, name: &str) -> Result<()> {
    let projects = store::scopes::list(db, Part::Owned(&workspace.scope, Kind::Project)).await?;
    if projects.iter().any(|project| project.fields.name() == name) {
        return Err(Error::Conflict(
            "The workspace has a project of this name. Push to that one.".into(),
        ));
    }
    Ok(())
}

fn on_conflict(force: bool, overwrite: bool) -> OnConflict {
    if overwrite {
        OnConflict::Overwrite
    } else if force {
        OnConflict::SourceWins
    } else {
        OnConflict::Stop
    }
}
