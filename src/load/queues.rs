//! What the server's queues are made of.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A semaphore for each key. One lives for as long as somebody holds its permits or waits for them.
pub struct SemaphoresByKey<K> {
    permits_of_each: usize,
    in_use: Mutex<HashMap<K, Weak<Semaphore>>>,
}

impl<K: Eq + Hash> SemaphoresByKey<K> {
    pub fn new(permits_of_each: usize) -> Self {
        Self {
            permits_of_each,
            in_use: Mutex::default(),
        }
    }

    pub fn of(&self, key: K) -> Arc<Semaphore> {
        let mut in_use = self.in_use.lock();
        if let Some(semaphore) = in_use.get(&key).and_then(Weak::upgrade) {
            return semaphore;
        }

        in_use.retain(|_, semaphore| semaphore.strong_count() > 0);
        let semaphore = Arc::new(Semaphore::new(self.permits_of_each));
        in_use.insert(key, Arc::downgrade(&semaphore));
        semaphore
    }
}

pub async fn acquire(semaphore: Arc<Semaphore>, count: u32) -> OwnedSemaphorePermit {
    let acquired = semaphore.acquire_many_owned(count).await;
    acquired.expect("the semaphore is never closed")
}

/// Counts those who wait. Each of them holds a clone.
#[derive(Default)]
pub struct Waiters(Arc<()>);

impl Waiters {
    /// The caller is counted until the result is dropped.
    #[must_use]
    pub fn join(&self) -> Arc<()> {
        self.0.clone()
    }

    pub fn count(&self) -> usize {
        Arc::strong_count(&self.0) - 1
    }
}
