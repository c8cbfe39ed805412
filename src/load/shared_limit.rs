//! A limit on something that all work needs, of which no account can take the whole.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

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
    by_account: Mutex<HashMap<Option<Uuid>, Weak<Semaphore>>>,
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
            by_account: Mutex::default(),
        }
    }

    pub fn in_use(&self) -> usize {
        self.capacity.in_all as usize - self.common.available_permits()
    }

    /// Never returns if `count` is more than one account may have.
    pub async fn acquire(&self, account: Option<Uuid>, count: u32) -> Permits {
        Permits {
            _of_account: acquire(self.share_of(account), count).await,
            _common: acquire(self.common.clone(), count).await,
        }
    }

    /// A share lives for as long as some work holds a part of it or waits for one.
    fn share_of(&self, account: Option<Uuid>) -> Arc<Semaphore> {
        let mut by_account = self.by_account.lock();
        if let Some(share) = by_account.get(&account).and_then(Weak::upgrade) {
            return share;
        }

        by_account.retain(|_, share| share.strong_count() > 0);
        let share = Arc::new(Semaphore::new(self.capacity.for_one_account as usize));
        by_account.insert(account, Arc::downgrade(&share));
        share
    }
}

pub(super) async fn acquire(semaphore: Arc<Semaphore>, count: u32) -> OwnedSemaphorePermit {
    let acquired = semaphore.acquire_many_owned(count).await;
    acquired.expect("the semaphore is never closed")
}
