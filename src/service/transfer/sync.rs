//! Follows an OpenAPI document: brings a newer version of it into a project.

use std::collections::{HashMap, HashSet};

use chrono::Duration;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::{IntoParams, ToSchema};
use zeroize::Zeroizing;

use super::{
    bases::{self, Slot},
    import::reserve_memory_for_reading,
    source::SourceFile,
};
use crate::{
    formats::{
        draft::Draft,
        export::Export,
        read,
        snapshot::{Snapshot, id_of},
        spec_sync::{SpecRecord, SpecSync, Taken},
    },
    load,
    model::{
        Bundle, Code, Comparison, DateTime, Error, Kind, Meta, Notice, Project, Result, Thing,
        Uuid, json,
    },
    service::{
        access::{Access, Edit, Granted, View},
        editing::{
            reshape::{StoredProject, reshape},
            write::Write,
        },
    },
    store::{self, Tx, bases::Source},
};

/// Version 0.1.0 gave each thing of an import its own time, all within this.
const LENGTH_OF_AN_OLD_IMPORT: Duration = Duration::seconds(1);

#[derive(Default, Serialize, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SyncOptions {
    /// Nothing is changed.
    #[param(required = false)]
    pub dry_run: bool,
    /// With an empty body, the document is fetched from here.
    pub url: Option<String>,
    /// From a dry run. If the document or the project has changed since, the answer is 409.
    pub digest: Option<String>,
    /// The `scopeId` of each conflict that the document is to win.
    #[param(required = false)]
    pub take: Vec<Uuid>,
    /// The document wins every conflict.
    #[param(required = false)]
    pub force: bool,
}

/// A request in `removed` is not deleted, but deprecated.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct SyncResult {
    #[serde(flatten)]
    pub comparison: Comparison,
    pub warnings: Vec<Notice>,
    /// Stands for the document and the project as they were compared.
    pub digest: String,
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LastSync {
    /// `null` for a file, and for an address that may hold a credential.
    #[schema(required)]
    url: Option<String>,
    /// The import counts as one.
    #[schema(required)]
    synced_at: Option<DateTime>,
}

pub async fn last(project: Granted<Thing<Project>, View>) -> Result<LastSync> {
    if !project.bounds.sees_all_of(project.scope.id) {
        return Ok(LastSync::default());
    }

    let db = project.app.store.read();
    let mut all = bases::read::<SpecRecord>(db, &project.app, &project.scope, Source::Spec).await?;
    let newest = all.pop().map(|opened| LastSync {
        url: opened.record.url,
        synced_at: Some(opened.updated_at),
    });
    Ok(newest.unwrap_or_default())
}

pub async fn sync(
    project: Granted<Thing<Project>, Edit>,
    options: SyncOptions,
    body: Zeroizing<Vec<u8>>,
) -> Result<SyncResult> {
    let access = project.into_access();
    let app = &access.app;
    let file = SourceFile::get(&access, body, options.url.as_deref()).await?;
    let draft = read_spec(&access, &file).await?;
    let document = load::compute_on(file.content.len(), || id_of(&[&file.content]));
    StoredProject::reserve_memory(&access).await?;

    let mut write = Write::begin(&access).await?;
    let stored = StoredProject::read(&write.tx, app, &access.scope, &HashSet::new()).await?;
    let digest = load::compute_long(|| digest(document, &stored.snapshot));
    if options.digest.is_some_and(|expected| expected != digest) {
        let refusal =
            "The document or the project has changed since they were compared. Compare them again.";
        return Err(Error::Conflict(refusal.into()));
    }

    let records = bases::read(&write.tx, app, &access.scope, Source::Spec).await?;
    let sync = SpecSync {
        project: &stored.snapshot,
        records: records
            .into_iter()
            .map(|opened| (opened.scope_id, opened.record))
            .collect(),
        first_requests: first_requests(&stored.export.bundle, &access.scope),
        taken: if options.force {
            Taken::All
        } else {
            Taken::Of(options.take.into_iter().collect())
        },
    };
    let mut synced = load::compute_long(|| sync.merge(&draft));

    // Secrets and names that the project has had since its import are no news.
    let mut warnings = draft.warnings;
    warnings.retain(|warning| warning.code == Code::NotImported);

    if synced.seems_unrelated(&stored.snapshot) {
        let message =
            "No operation of this document matches a request. Is it the project's document?";
        warnings.push(Notice::new(Code::NotMerged, message));
    }

    if !options.dry_run {
        let mut record = load::compute_long(|| synced.settle(&stored.snapshot));
        if file.address.is_some() {
            record.url = file.address_to_keep();
        }
        warnings.extend(reshape(&mut write, &access, &stored, &synced.project).await?);

        let slot = Slot {
            project_id: access.scope.id,
            scope_id: synced.root,
            source: Source::Spec,
        };
        bases::put(&write.tx, app, slot, &record).await?;
        write.commit().await?;
    }

    Ok(SyncResult {
        comparison: synced.comparison,
        warnings,
        digest,
    })
}

/// Stores the base of a document's import. The first project or folder of `imported` stands for the document.
pub(super) async fn remember_import(
    tx: &Tx,
    access: &Access<Edit>,
    imported: &Bundle,
    url: Option<String>,
) -> Result<()> {
    let is_root = |meta: &&Meta| matches!(meta.kind, Kind::Project | Kind::Folder);
    let Some(root) = imported
        .scopes
        .iter()
        .map(|scope| &scope.meta)
        .find(is_root)
    else {
        return Ok(());
    };

    let mut record = load::compute_long(|| {
        let export = Export {
            bundle: imported.clone(),
            uploads: Vec::new(),
            outside: HashMap::new(),
        };
        SpecRecord::of_import(&Snapshot::of_stored(&export, &HashSet::new()))
    });
    record.url = url;

    let slot = Slot {
        project_id: root.project_id.unwrap_or_default(),
        scope_id: root.id,
        source: Source::Spec,
    };
    bases::put(tx, &access.app, slot, &record).await
}

/// As an import into the workspace reads it, so that an unchanged document gives the same draft.
async fn read_spec(access: &Access<Edit>, file: &SourceFile) -> Result<Draft> {
    reserve_memory_for_reading(&file.content).await?;

    let workspace = Meta::new(access.scope.workspace_id, Kind::Workspace, None);
    let taken = store::variables::free_names(access.app.store.read(), &workspace).await?;
    load::compute_long(|| read::read_spec(&file.content, file.address.as_ref(), taken))
}

fn digest(document: Uuid, project: &Snapshot) -> String {
    let mut hash = Sha256::new();
    hash.update(document);
    for (id, entry) in &project.things {
        hash.update(id);
        hash.update(json::text(&entry.fields));
    }
    hex::encode(hash.finalize())
}

/// Those that were imported with the project.
fn first_requests(bundle: &Bundle, project: &Meta) -> HashSet<Uuid> {
    let metas = bundle.scopes.iter().map(|scope| &scope.meta);
    let came_with_project = |meta: &&Meta| {
        let delay = meta.created_at - project.created_at;
        delay.is_zero() || (meta.updated_by.is_none() && delay < LENGTH_OF_AN_OLD_IMPORT)
    };
    metas
        .filter(came_with_project)
        .map(|meta| meta.id)
        .collect()
}
