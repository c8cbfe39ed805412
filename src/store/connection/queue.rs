//! Writers wait here, in the order of arrival and without a connection.

use std::{sync::Arc, time::Duration};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{
    load::queues::{SemaphoresByKey, Waiters, acquire},
    model::{DatabaseFault, Error, Result, Uuid},
};

const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub struct WriteQueue {
    turns: Arc<Semaphore>,
    by_workspace: SemaphoresByKey<Uuid>,
    waiters: Waiters,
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
            by_workspace: SemaphoresByKey::new(1),
            waiters: Waiters::default(),
        }
    }

    pub fn waiting(&self) -> usize {
        self.waiters.count()
    }

    /// However many edit one workspace, only the first of them stands in the queue of all writers.
    pub async fn take_turn(&self, workspace: Option<Uuid>) -> Result<Turn> {
        let _waiting = self.waiters.join();
        let in_time = tokio::time::timeout(LONGEST_WAIT, self.wait_for_turn(workspace)).await;
        in_time.map_err(|_| Error::Database {
            fault: DatabaseFault::Busy,
            details: format!("earlier writes took over {} s", LONGEST_WAIT.as_secs()),
        })
    }

    async fn wait_for_turn(&self, workspace: Option<Uuid>) -> Turn {
        let in_workspace = match workspace {
            Some(id) => Some(acquire(self.by_workspace.of(id), 1).await),
            None => None,
        };
        Turn {
            _among_all: acquire(self.turns.clone(), 1).await,
            _in_workspace: in_workspace,
        }
    }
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
