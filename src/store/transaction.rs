//! A transaction, whose commit can renew the store's mark.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use sea_orm::{
    ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, ExecResult, QueryResult, Statement,
    prelude::async_trait,
};

use super::connection::{MarkFile, Turn};
use crate::model::{Error, Result};

/// A write transaction. Dropping it rolls it back.
pub struct Tx {
    pub(super) inner: DatabaseTransaction,
    pub(super) mark_file: Option<Arc<MarkFile>>,
    pub(super) is_marked: AtomicBool,
    pub(super) turn: Turn,
}

impl Tx {
    /// Makes its commit show in [`super::Store::commit_mark`].
    pub(super) fn mark(&self) {
        self.is_marked.store(true, Ordering::Relaxed);
    }

    pub async fn commit(self) -> Result<()> {
        let Self {
            inner,
            mark_file,
            is_marked,
            turn,
        } = self;
        let Some(mark_file) = mark_file.filter(|_| is_marked.into_inner()) else {
            return Ok(inner.commit().await?);
        };

        // In a task of its own, so that a caller who hangs up cannot leave the mark blank.
        let committing = tokio::spawn(async move {
            mark_file.before_commit();
            let committed = inner.commit().await;
            mark_file.after_commit();
            drop(turn);
            committed
        });
        Ok(committing.await.map_err(|_| Error::Internal)??)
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
