//! Opens the database, and hands out connections and transactions.
//!
//! A writer takes its locks in this order, on every replica, so no two can wait for each other:
//!
//! 1. Its place in its workspace's queue, if it edits a workspace
//! 2. A turn to write, and with it one connection. It asks for no other until it has ended.
//! 3. The workspace's row, in [`super::workspaces::lock_for_change`]
//! 4. [`super::workspaces::lock_own_data`]
//! 5. Any other row

mod commit_mark;
mod postgres;
mod queue;
mod sqlite;

use std::{path::PathBuf, sync::Arc};

use sea_orm::{
    DatabaseConnection, DbBackend, SqliteTransactionMode, TransactionOptions, TransactionTrait,
};

use self::queue::WriteQueue;
pub use self::{commit_mark::CommitMark, postgres::Postgres};
pub(super) use self::{commit_mark::MarkFile, queue::Turn};
use super::{Db, Tx};
use crate::model::{Result, Uuid};

/// Where the database is.
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Postgres),
}

#[derive(Clone)]
pub struct Store {
    pub(super) pools: Pools,
    pub(super) queue: Arc<WriteQueue>,
    /// `None` on PostgreSQL.
    mark_file: Option<Arc<MarkFile>>,
}

/// On PostgreSQL all three are one pool.
#[derive(Clone)]
pub(super) struct Pools {
    pub reader: DatabaseConnection,
    /// What it commits survives a power cut.
    pub writer: DatabaseConnection,
    /// On SQLite it does not wait for the disk.
    pub history_writer: DatabaseConnection,
    writers_at_once: usize,
}

/// How the connections are used at this moment.
pub struct PoolState {
    pub busy: usize,
    pub idle: usize,
    pub writers_waiting: usize,
}

impl Store {
    pub async fn open(location: &Location) -> Result<Self> {
        let pools = match location {
            Location::Sqlite(path) => sqlite::connect(path).await?,
            Location::Postgres(settings) => postgres::connect(settings).await?,
        };
        let mark_file = match location {
            Location::Sqlite(path) => Some(Arc::new(MarkFile::open_beside(path))),
            Location::Postgres(_) => None,
        };
        Ok(Self {
            queue: Arc::new(WriteQueue::new(pools.writers_at_once)),
            pools,
            mark_file,
        })
    }

    pub fn read(&self) -> &impl Db {
        &self.pools.reader
    }

    /// Begins a transaction whose commit shows in [`Self::commit_mark`].
    pub async fn begin(&self) -> Result<Tx> {
        let turn = self.queue.take_turn(None).await?;
        self.begin_marked(turn).await
    }

    /// The same, once this replica's earlier edits of the workspace have ended. They would wait for
    /// each other in the database anyway, and here they hold no connection meanwhile.
    pub async fn begin_in_workspace(&self, workspace: Uuid) -> Result<Tx> {
        let turn = self.queue.take_turn(Some(workspace)).await?;
        self.begin_marked(turn).await
    }

    /// Begins a transaction that is not marked unless it changes outputs, and that a power cut may undo.
    pub async fn begin_history(&self) -> Result<Tx> {
        let turn = self.queue.take_turn(None).await?;
        self.begin_on(&self.pools.history_writer, turn).await
    }

    async fn begin_marked(&self, turn: Turn) -> Result<Tx> {
        let tx = self.begin_on(&self.pools.writer, turn).await?;
        tx.mark();
        Ok(tx)
    }

    async fn begin_on(&self, pool: &DatabaseConnection, turn: Turn) -> Result<Tx> {
        // A deferred transaction that reads and then writes fails under contention.
        let options = TransactionOptions {
            sqlite_transaction_mode: Some(SqliteTransactionMode::Immediate),
            ..Default::default()
        };
        Ok(Tx {
            inner: pool.begin_with_options(options).await?,
            mark_file: self.mark_file.clone(),
            is_marked: Default::default(),
            turn,
        })
    }

    /// `None` if only the database can say whether it has changed, as always on PostgreSQL.
    pub fn commit_mark(&self) -> Option<CommitMark> {
        self.mark_file.as_ref()?.read()
    }

    /// Whether other replicas may use this database too.
    pub fn is_shared(&self) -> bool {
        self.pools.writer.get_database_backend() == DbBackend::Postgres
    }

    pub fn pool_state(&self) -> PoolState {
        let mut open = 0;
        let mut idle = 0;
        if self.is_shared() {
            let pool = self.pools.reader.get_postgres_connection_pool();
            open += pool.size() as usize;
            idle += pool.num_idle();
        } else {
            for connection in self.pools.all() {
                let pool = connection.get_sqlite_connection_pool();
                open += pool.size() as usize;
                idle += pool.num_idle();
            }
        }
        PoolState {
            busy: open.saturating_sub(idle),
            idle,
            writers_waiting: self.queue.waiting(),
        }
    }

    /// A failure is ignored, because all that was committed is safe without a clean close.
    pub async fn close(&self) {
        for pool in self.pools.all() {
            pool.close_by_ref().await.ok();
        }
    }
}

impl Pools {
    fn all(&self) -> [&DatabaseConnection; 3] {
        [&self.reader, &self.history_writer, &self.writer]
    }
}
