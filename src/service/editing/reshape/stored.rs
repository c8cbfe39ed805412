//! Reads a whole project, to compare it and to change it.

use std::collections::{HashMap, HashSet};

use crate::{
    formats::{
        export::Export,
        snapshot::{Snapshot, WorkspaceNames},
    },
    load,
    model::{Bundle, Kind, Meta, Result, Uuid},
    service::{App, access::Access, editing::uploads},
    store::{self, Db, scopes::Part},
};

/// A merge holds a project as rows, as several snapshots and as a base. This is on top of reading it.
const COPIES_WHEN_MERGED: usize = 8;

pub struct StoredProject {
    /// Its uploads have their content.
    pub export: Export,
    pub snapshot: Snapshot,
    pub names: WorkspaceNames,
}

impl StoredProject {
    /// To be called before a transaction begins.
    pub async fn reserve_memory<P>(access: &Access<P>) -> Result<()> {
        let db = access.app.store.read();
        let size = store::scopes::size(db, Part::Whole(&access.scope)).await?;
        load::reserve(size * COPIES_WHEN_MERGED).await?;

        let held = store::uploads::list(db, access.scope.id).await?;
        uploads::reserve_memory_for(&held).await
    }

    /// For a workspace's `scope`, it is a project that does not exist yet.
    pub async fn read(
        db: &impl Db,
        app: &App,
        scope: &Meta,
        retired_uploads: &HashSet<Uuid>,
    ) -> Result<Self> {
        let mut export = Export {
            bundle: Bundle::default(),
            uploads: Vec::new(),
            outside: HashMap::new(),
        };

        if scope.kind == Kind::Project {
            export.bundle = store::scopes::bundle(db, Part::Whole(scope)).await?;
            for upload in store::uploads::list(db, scope.id).await? {
                export
                    .uploads
                    .push(uploads::with_content(db, app, upload).await?);
            }
        }

        // They come oldest first, and of several with one name a file means the oldest.
        let mut names = WorkspaceNames::default();
        for outside in store::scopes::list(db, Part::Surroundings(scope)).await? {
            let ids = match outside.meta.kind {
                Kind::Library => &mut names.libraries,
                Kind::Environment if outside.meta.project_id.is_none() => &mut names.environments,
                _ => continue,
            };
            let name = outside.fields.name().to_owned();
            ids.entry(name.clone()).or_insert(outside.meta.id);
            export.outside.insert(outside.meta.id, name);
        }

        let snapshot = load::compute_long(|| {
            export.bundle.sort();
            Snapshot::of_stored(&export, retired_uploads)
        });
        Ok(Self {
            export,
            snapshot,
            names,
        })
    }
}
