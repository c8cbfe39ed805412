//! Writers wait here, in the order of arrival and without a connection.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::model::{DatabaseFault, Error, Result, Uuid};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub struct WriteQueue {
    turns: Arc<Semaphore>,
    /// Of the workspaces that are being edited now.
    workspace_queues: Mutex<HashMap<Uuid, Weak<Semaphore>>>,
    /// Each waiting writer holds a clone.
    waiting: Arc<()>,
}

/// The right to write, until it is dropped.
pub struct Turn {
    _among_all: OwnedSemaphorePermit,
    _in_workspace: Option<OwnedSemaphorePermit>,
}

impl WriteQueue {
    pub fn new(writers_at_once: usize) -> Self {
        Self {
            turns: Arc::new(Semaphore::new(writers_at_once)),
            workspace_queues: Mutex::default(),
            waiting: Arc::default(),
        }
    }

    pub fn waiting(&self) -> usize {
        Arc::strong_count(&self.waiting) - 1
    }

    /// However many edit one workspace, only the first of them stands in the queue of all writers.
    pub async fn take_turn(&self, workspace: Option<Uuid>) -> Result<Turn> {
        let _counted = self.waiting.clone();
        let in_time = tokio::time::timeout(LONGEST_WAIT, self.wait_for_turn(workspace)).await;
        in_time.map_err(|_| Error::Database {
            fault: DatabaseFault::Busy,
            details: format!("earlier writes took over {} s", LONGEST_WAIT.as_secs()),
        })
    }

    async fn wait_for_turn(&self, workspace: Option<Uuid>) -> Turn {
        let in_workspace = match workspace {
            Some(id) => Some(acquire(self.queue_of(id)).await),
            None => None,
        };
        Turn {
            _among_all: acquire(self.turns.clone()).await,
            _in_workspace: in_workspace,
        }
    }

    fn queue_of(&self, workspace: Uuid) -> Arc<Semaphore> {
        let mut queues = self.workspace_queues.lock();
        if let Some(queue) = queues.get(&workspace).and_then(Weak::upgrade) {
            return queue;
        }

        queues.retain(|_, queue| queue.strong_count() > 0);
        let queue = Arc::new(Semaphore::new(1));
        queues.insert(workspace, Arc::downgrade(&queue));
        queue
    }
}

async fn acquire(semaphore: Arc<Semaphore>) -> OwnedSemaphorePermit {
    let acquired = semaphore.acquire_owned().await;
    acquired.expect("the semaphore is never closed")
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_crowded_workspace_has_one_place_in_the_queue() {
        let queue = WriteQueue::new(1);
        let crowded = Some(Uuid::from_u128(1));
        let writing = queue.take_turn(crowded).await.unwrap();

        let mut next_of_crowd = pin!(queue.take_turn(crowded));
        let mut bystander = pin!(queue.take_turn(Some(Uuid::from_u128(2))));
        assert!(next_of_crowd.as_mut().now_or_never().is_none());
        assert!(bystander.as_mut().now_or_never().is_none());
        assert_eq!(queue.waiting(), 2);

        drop(writing);
        assert!(next_of_crowd.as_mut().now_or_never().is_none());
        assert!(bystander.now_or_never().is_some());
        assert!(next_of_crowd.now_or_never().is_some());
    }
}
