//! Connections to SQLite.

use std::{path::Path, time::Duration};

use sea_orm::{
    ConnectOptions, Database, DatabaseConnection,
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};

use super::Pools;
use crate::{model::Result, store::errors};

const READERS: u32 = 8;
const TIMEOUT: Duration = Duration::from_secs(30);
/// A `-wal` file that a large transaction has grown is cut back to this.
const JOURNAL_BYTES: usize = 16 << 20;
/// The journal is moved into the main file once it has this many pages of 4 KiB. Every writer waits
/// for the disk meanwhile, so it is four times SQLite's own number.
const PAGES_PER_CHECKPOINT: usize = 4_000;

#[derive(Clone, Copy)]
enum Purpose {
    Reading,
    Edits,
    History,
}

pub(super) async fn connect(path: &Path) -> Result<Pools> {
    Ok(Pools {
        writer: open_pool(path, Purpose::Edits).await?,
        history_writer: open_pool(path, Purpose::History).await?,
        reader: open_pool(path, Purpose::Reading).await?,
        writers_at_once: 1,
    })
}

async fn open_pool(path: &Path, purpose: Purpose) -> Result<DatabaseConnection> {
    let connections = match purpose {
        Purpose::Reading => READERS,
        Purpose::Edits | Purpose::History => 1,
    };
    let synchronous = match purpose {
        Purpose::Edits => SqliteSynchronous::Full,
        Purpose::Reading | Purpose::History => SqliteSynchronous::Normal,
    };
    // History is redacted and sealed, and zeroing each freed page would write all of it once more.
    let secure_delete = match purpose {
        Purpose::History => "fast",
        Purpose::Reading | Purpose::Edits => "on",
    };

    let mut options = ConnectOptions::new("sqlite:");
    options
        .max_connections(connections)
        .acquire_timeout(TIMEOUT)
        .test_before_acquire(false)
        .sqlx_logging(false);

    let path = path.to_owned();
    options.map_sqlx_sqlite_opts(move |options| {
        options
            .filename(&path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(synchronous)
            .busy_timeout(TIMEOUT)
            .pragma("journal_size_limit", JOURNAL_BYTES.to_string())
            .pragma("wal_autocheckpoint", PAGES_PER_CHECKPOINT.to_string())
            .pragma("secure_delete", secure_delete)
            .pragma("temp_store", "memory")
    });
    Database::connect(options).await.map_err(errors::not_opened)
}
