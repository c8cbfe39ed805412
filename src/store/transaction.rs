//! A transaction, whose commit the store can count.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use sea_orm::{
    ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, ExecResult, QueryResult, Statement,
    prelude::async_trait,
};

use crate::model::{Error, Result};

/// A write transaction. Dropping it rolls it back.
pub struct Tx {
    pub(super) inner: DatabaseTransaction,
    /// Raised by one when this commits.
    pub(super) counter: Option<Arc<AtomicU64>>,
}

impl Tx {
    pub async fn commit(self) -> Result<()> {
        let Some(counter) = self.counter else {
            return Ok(self.inner.commit().await?);
        };

        // In a task of its own, so that a caller who hangs up cannot leave a commit uncounted.
        let committing = tokio::spawn(async move {
            let committed = self.inner.commit().await;
            counter.fetch_add(1, Ordering::SeqCst);
            committed
        });
        match committing.await {
            Ok(committed) => Ok(committed?),
            Err(_) => Err(Error::Unavailable("The server is stopping.".into())),
        }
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
