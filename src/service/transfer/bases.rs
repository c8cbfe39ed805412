//! Reads and stores what a project remembers of its files and its specs.
//!
//! It is sealed, because its digests could confirm a guess at a value that has become a secret.

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    load,
    model::{DateTime, Error, Meta, Result, Uuid, json, now},
    service::App,
    store::{
        self, Db, Tx,
        bases::{Source, StoredBase},
    },
};

pub struct Opened<T> {
    pub scope_id: Uuid,
    pub record: T,
    pub updated_at: DateTime,
}

/// Oldest first. A workspace has none.
pub async fn read<T: DeserializeOwned>(
    db: &impl Db,
    app: &App,
    project: &Meta,
    source: Source,
) -> Result<Vec<Opened<T>>> {
    let mut opened = Vec::new();

    for base in store::bases::list(db, project.id, source).await? {
        let record = load::compute_on(base.content.0.len(), || {
            let text = app
                .engine
                .keyring()
                .open_file(&base.content, base.scope_id)?;
            let damaged = |_| Error::Unavailable("A project's stored base is damaged.".into());
            serde_json::from_slice(&text).map_err(damaged)
        })?;

        opened.push(Opened {
            scope_id: base.scope_id,
            record,
            updated_at: base.updated_at,
        });
    }
    Ok(opened)
}

/// Which record is meant.
pub struct Slot {
    pub project_id: Uuid,
    /// The project, or one of its folders.
    pub scope_id: Uuid,
    pub source: Source,
}

pub async fn put(tx: &Tx, app: &App, slot: Slot, record: &impl Serialize) -> Result<()> {
    let keyring = app.engine.keyring();
    let base = StoredBase {
        scope_id: slot.scope_id,
        content: load::compute_long(|| {
            keyring.seal_file(json::text(record).as_bytes(), slot.scope_id)
        }),
        updated_at: now(),
    };
    store::bases::put(tx, slot.project_id, slot.source, base).await
}
