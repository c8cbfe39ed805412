//! A transaction, whose commit the store can count.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use sea_orm::{
    ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, ExecResult, QueryResult, Statement,
    prelude::async_trait,
};

use super::connection::Turn;
use crate::model::{Error, Result};

/// A write transaction. Dropping it rolls it back.
pub struct Tx {
    pub(super) inner: DatabaseTransaction,
    /// Raised by one when this commits.
    pub(super) counter: Option<Arc<AtomicU64>>,
    pub(super) turn: Turn,
}

impl Tx {
    pub async fn commit(self) -> Result<()> {
        if self.counter.is_none() {
            return self.commit_and_count().await;
        }

        // In a task of its own, so that a caller who hangs up cannot leave a commit uncounted.
        let committing = tokio::spawn(self.commit_and_count());
        committing.await.map_err(|_| Error::Internal)?
    }

    async fn commit_and_count(self) -> Result<()> {
        let committed = self.inner.commit().await;
        if let Some(counter) = self.counter {
            counter.fetch_add(1, Ordering::SeqCst);
        }
        drop(self.turn);
        Ok(committed?)
    }
}

#[async_trait::async_trait]
impl ConnectionTrait for Tx {
    fn get_database_backend(&self) -> DbBackend {
        self.inner.get_database_backend()
    }

    async fn execute_raw(&self, statement: Statement) -> Result<ExecResult, DbErr> {
        self.inner.execute_raw(statement).await
    }

    async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
        self.inner.execute_unprepared(sql).await
    }

    async fn query_one_raw(&self, statement: Statement) -> Result<Option<QueryResult>, DbErr> {
        self.inner.query_one_raw(statement).await
    }

    async fn query_all_raw(&self, statement: Statement) -> Result<Vec<QueryResult>, DbErr> {
        self.inner.query_all_raw(statement).await
    }
}
