//! A limit on something that all work needs, of which no account can take the whole.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::queues::{SemaphoresByKey, acquire};
use crate::model::Uuid;

#[derive(Clone, Copy)]
pub struct Capacity {
    pub in_all: u32,
    pub for_one_account: u32,
}

/// Work first waits behind that of its own account, and only then joins the common queue. So a
/// long queue of one account holds up no other.
pub struct SharedLimit {
    pub capacity: Capacity,
    common: Arc<Semaphore>,
    /// Work that has no account counts as one account.
    by_account: SemaphoresByKey<Option<Uuid>>,
}

/// They are given back when this is dropped.
pub struct Permits {
    _of_account: OwnedSemaphorePermit,
    _common: OwnedSemaphorePermit,
}

impl SharedLimit {
    pub fn new(capacity: Capacity) -> Self {
        Self {
            capacity,
            common: Arc::new(Semaphore::new(capacity.in_all as usize)),
            by_account: SemaphoresByKey::new(capacity.for_one_account as usize),
        }
    }

    pub fn in_use(&self) -> usize {
        self.capacity.in_all as usize - self.common.available_permits()
    }

    /// Never returns if `count` is more than one account may have.
    pub async fn acquire(&self, account: Option<Uuid>, count: u32) -> Permits {
        Permits {
            _of_account: acquire(self.by_account.of(account), count).await,
            _common: acquire(self.common.clone(), count).await,
        }
    }
}
