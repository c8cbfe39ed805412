//! The database, SQLite or PostgreSQL. Plain functions, a file per aggregate; services own the transactions.

pub mod accounts;
pub mod audit;
pub mod credentials;
pub mod executions;
pub mod keys;
pub mod members;
pub mod outputs;
pub mod releases;
pub mod runs;
pub mod scopes;
pub mod secret_stores;
mod transaction;
pub mod uploads;
pub mod variables;
pub mod workspaces;

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use migration::{Migrator, MigratorTrait};
pub use sea_orm::ConnectionTrait as Db;
use sea_orm::{
    ActiveModelTrait, ConnectOptions, DatabaseConnection, DbBackend, DbErr, EntityTrait,
    FromQueryResult, IntoActiveModel, SqlErr, SqliteTransactionMode, Statement, TransactionOptions,
    TransactionTrait, Value,
    sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous},
};
use serde::{Serialize, de::DeserializeOwned};
use zeroize::Zeroizing;

pub use self::transaction::Tx;
use crate::model::{Error, Result};

/// Rows in one statement. Each count makes a prepared statement of its own, and a connection keeps 100 in memory.
const BATCH: usize = 100;
const PATIENCE: Duration = Duration::from_secs(30);

pub enum Location {
    Sqlite(PathBuf),
    Postgres(Zeroizing<String>),
}

#[derive(Clone)]
pub struct Store {
    reader: DatabaseConnection,
    /// On SQLite, one connection: writers queue here, fairly, and not in SQLite's sleeping retry loop.
    writer: DatabaseConnection,
    commits: Arc<AtomicU64>,
}

impl Store {
    pub async fn open(location: &Location) -> Result<Self> {
        let opened = match location {
            Location::Sqlite(path) => {
                async {
                    Ok(Self {
                        writer: sqlite(path, 1).await?,
                        reader: sqlite(path, 4).await?,
                        commits: Arc::default(),
                    })
                }
                .await
            }
            Location::Postgres(url) => postgres(url).await.map(|pool| Self {
                reader: pool.clone(),
                writer: pool,
                commits: Arc::default(),
            }),
        };
        opened.map_err(|error: DbErr| {
            let cause = error.to_string();
            // An error about the URL itself quotes it, password and all.
            let cause = if cause.contains("://") {
                "the URL is malformed"
            } else {
                &cause
            };
            Error::Unavailable(format!("The database could not be opened: {cause}"))
        })
    }

    /// Brings the schema up to date, in a transaction that keeps other starting servers waiting until it ends.
    pub async fn migrate(&self) -> Result<Tx> {
        let tx = self.begin().await?;
        if tx.get_database_backend() == DbBackend::Postgres {
            tx.execute_unprepared(
                "SELECT pg_advisory_xact_lock(hashtext('hushpost ' || current_schema()))",
            )
            .await?;
        }
        let failed = |error: DbErr| match error.to_string() {
            cause if cause.contains("its file is missing") => Error::Unavailable(
                "The database is from a newer hushpost, which this one cannot open.".into(),
            ),
            cause => Error::Unavailable(format!("The database could not be migrated: {cause}")),
        };
        Migrator::up(&tx.inner, None).await.map_err(failed)?;
        Ok(tx)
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
        (!self.is_shared()).then(|| self.commits.load(Ordering::SeqCst))
    }

    /// Removes what SQLite's files still hold of values that were overwritten.
    pub async fn wipe_old_values(&self) -> Result<()> {
        if self.is_shared() {
            return Ok(());
        }
        // `secure_delete` zeroes freed pages, but not the copy that a row leaves when it moves within live ones.
        let tx = self.begin().await?;
        for table in ["variable", "release_value", "data_key"] {
            let rewrite = format!(
                "CREATE TEMP TABLE copy AS SELECT * FROM {table}; DELETE FROM {table}; \
                 INSERT INTO {table} SELECT * FROM copy; DROP TABLE copy"
            );
            tx.execute_unprepared(&rewrite).await?;
        }
        tx.commit().await?;
        self.writer
            .execute_unprepared("PRAGMA wal_checkpoint(TRUNCATE)")
            .await?;
        Ok(())
    }

    pub fn is_shared(&self) -> bool {
        self.writer.get_database_backend() == DbBackend::Postgres
    }

    /// Writes a consistent copy of a SQLite database, which may be in use, to a file that is empty or not there.
    pub async fn copy_to(&self, file: &str) -> Result<()> {
        let copied = self
            .reader
            .execute_raw(statement(&self.reader, "VACUUM INTO $1", [file.into()]))
            .await;
        copied
            .map(drop)
            .map_err(|error| Error::Unavailable(format!("The copy failed: {error}")))
    }

    pub async fn ping(&self) -> Result<()> {
        Ok(self.reader.ping().await?)
    }

    pub async fn close(&self) {
        let _ = (
            self.reader.close_by_ref().await,
            self.writer.close_by_ref().await,
        );
    }
}

async fn sqlite(path: &std::path::Path, connections: u32) -> Result<DatabaseConnection, DbErr> {
    let path = path.to_owned();
    let mut options = ConnectOptions::new("sqlite:");
    options
        .max_connections(connections)
        .acquire_timeout(PATIENCE)
        .test_before_acquire(false)
        .sqlx_logging(false);
    options.map_sqlx_sqlite_opts(move |options| {
        options
            .filename(&path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Normal)
            .busy_timeout(PATIENCE)
            .pragma("secure_delete", "on")
            .pragma("temp_store", "memory")
    });
    sea_orm::Database::connect(options).await
}

async fn postgres(url: &str) -> Result<DatabaseConnection, DbErr> {
    let mut options = ConnectOptions::new(url);
    options
        .max_connections(16)
        .acquire_timeout(Duration::from_secs(10))
        .sqlx_logging(false);
    sea_orm::Database::connect(options).await
}

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        match error.sql_err() {
            Some(SqlErr::UniqueConstraintViolation(_)) => {
                Self::Conflict("That already exists.".into())
            }
            Some(SqlErr::ForeignKeyConstraintViolation(_)) => {
                Self::Conflict("Something that this needs was just deleted.".into())
            }
            _ => {
                tracing::error!(%error, "database");
                let full = error.to_string().contains("disk is full")
                    || error.to_string().contains("No space left");
                let cause = if full {
                    "The database's disk is full"
                } else {
                    "The database is not available"
                };
                Self::Unavailable(format!("{cause}. Try again later."))
            }
        }
    }
}

/// SQL that both databases read alike, with `$1` for the first value.
fn statement(db: &impl Db, sql: &str, values: impl IntoIterator<Item = Value>) -> Statement {
    let backend = db.get_database_backend();
    // SQLite plans `column = $1` again for each new value. Its unary plus changes no value, and keeps the plan.
    let sql = if backend == DbBackend::Sqlite {
        sql.replace("= $", "= +$")
    } else {
        sql.to_owned()
    };
    Statement::from_sql_and_values(backend, sql, values)
}

async fn run(db: &impl Db, sql: &str, values: impl IntoIterator<Item = Value>) -> Result<u64> {
    Ok(db
        .execute_raw(statement(db, sql, values))
        .await?
        .rows_affected())
}

async fn select<T: FromQueryResult>(
    db: &impl Db,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<Vec<T>> {
    Ok(T::find_by_statement(statement(db, sql, values))
        .all(db)
        .await?)
}

/// The rows of a query as tuples, or as single values.
async fn select_tuples<T: sea_orm::TryGetableMany>(
    db: &impl Db,
    sql: &str,
    values: impl IntoIterator<Item = Value>,
) -> Result<Vec<T>> {
    let rows = db.query_all_raw(statement(db, sql, values)).await?;
    Ok(rows
        .iter()
        .map(|row| row.try_get_many_by_index())
        .collect::<Result<_, _>>()?)
}

async fn insert_all<E: EntityTrait>(
    db: &impl Db,
    mut rows: impl Iterator<Item = E::Model>,
) -> Result<()>
where
    E::Model: IntoActiveModel<E::ActiveModel>,
    E::ActiveModel: Send,
{
    loop {
        let batch: Vec<_> = rows
            .by_ref()
            .take(BATCH)
            .map(|row| row.into_active_model().reset_all())
            .collect();
        if batch.is_empty() {
            return Ok(());
        }
        E::insert_many(batch).exec_without_returning(db).await?;
    }
}

/// The text that a unit variant has in a column, which is its name in the API.
fn word(variant: impl Serialize) -> String {
    crate::model::json::text(&variant)
        .trim_matches('"')
        .to_owned()
}

fn from_word<T: DeserializeOwned>(word: &str) -> Result<T> {
    T::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(word))
        .map_err(|_| unreadable())
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|_| unreadable())
}

fn unreadable() -> Error {
    Error::Unavailable(
        "A row in the database is damaged, or was written by a newer hushpost.".into(),
    )
}
