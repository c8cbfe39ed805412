//! Opens the database, and hands out connections and transactions.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use sea_orm::{
    ConnectOptions, Database, DatabaseConnection, DbBackend, DbErr, SqliteTransactionMode,
    TransactionOptions, TransactionTrait,
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};
use zeroize::Zeroizing;

use super::{Db, Tx, errors};
use crate::model::Result;

const SQLITE_READERS: u32 = 4;
const SQLITE_TIMEOUT: Duration = Duration::from_secs(30);
const POSTGRES_CONNECTIONS: u32 = 16;
const POSTGRES_TIMEOUT: Duration = Duration::from_secs(10);

/// Where the database is.
pub enum Location {
    Sqlite(PathBuf),
    /// A URL, which may hold a password.
    Postgres(Zeroizing<String>),
}

#[derive(Clone)]
pub struct Store {
    pub(super) reader: DatabaseConnection,
    /// On SQLite this is one connection, so writers queue here in order, and not in SQLite's
    /// sleeping retry loop.
    pub(super) writer: DatabaseConnection,
    commits: Arc<AtomicU64>,
}

impl Store {
    pub async fn open(location: &Location) -> Result<Self> {
        Self::connect(location).await.map_err(errors::not_opened)
    }

    async fn connect(location: &Location) -> Result<Self, DbErr> {
        let writer = match location {
            Location::Sqlite(path) => connect_to_sqlite(path, 1).await?,
            Location::Postgres(url) => connect_to_postgres(url).await?,
        };
        let reader = match location {
            Location::Sqlite(path) => connect_to_sqlite(path, SQLITE_READERS).await?,
            Location::Postgres(_) => writer.clone(),
        };
        Ok(Self {
            reader,
            writer,
            commits: Arc::default(),
        })
    }

    pub fn read(&self) -> &impl Db {
        &self.reader
    }

    pub async fn begin(&self) -> Result<Tx> {
        // A deferred transaction that reads and then writes fails under contention.
        let options = TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..Default::default()
        };
        Ok(Tx {
            inner: self.writer.begin_with_options(options).await?,
            counter: None,
        })
    }

    /// Begins a transaction whose commit shows in [`Self::counted_commits`].
    pub async fn begin_counted(&self) -> Result<Tx> {
        let mut tx = self.begin().await?;
        if !self.is_shared() {
            tx.counter = Some(self.commits.clone());
        }
        Ok(tx)
    }

    /// A number that stays the same until a counted transaction commits. `None` if other replicas
    /// write to the database, since their commits cannot be counted here.
    pub fn counted_commits(&self) -> Option<u64> {
        if self.is_shared() {
            return None;
        }
        Some(self.commits.load(Ordering::SeqCst))
    }

    /// Whether other replicas may use this database too.
    pub fn is_shared(&self) -> bool {
        self.writer.get_database_backend() == DbBackend::Postgres
    }

    pub async fn ping(&self) -> Result<()> {
        Ok(self.reader.ping().await?)
    }

    /// A failure is ignored, because all that was committed is safe without a clean close.
    pub async fn close(&self) {
        let _ = self.reader.close_by_ref().await;
        let _ = self.writer.close_by_ref().await;
    }
}

async fn connect_to_sqlite(path: &Path, connections: u32) -> Result<DatabaseConnection, DbErr> {
    let mut options = ConnectOptions::new("sqlite:");
    options
        .max_connections(connections)
        .acquire_timeout(SQLITE_TIMEOUT)
        .test_before_acquire(false)
        .sqlx_logging(false);

    let path = path.to_owned();
    options.map_sqlx_sqlite_opts(move |options| {
        options
            .filename(&path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Normal)
            .busy_timeout(SQLITE_TIMEOUT)
            .pragma("secure_delete", "on")
            .pragma("temp_store", "memory")
    });
    Database::connect(options).await
}

async fn connect_to_postgres(url: &str) -> Result<DatabaseConnection, DbErr> {
    let mut options = ConnectOptions::new(url);
    options
        .max_connections(POSTGRES_CONNECTIONS)
        .acquire_timeout(POSTGRES_TIMEOUT)
        .sqlx_logging(false);
    Database::connect(options).await
}
