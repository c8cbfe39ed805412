//! Lets the executions that are in flight on this server share one token call.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::Token;
use crate::model::Uuid;

/// The newest token of one source. Whoever holds its lock may renew it.
type Slot = Arc<tokio::sync::Mutex<Option<Token>>>;

/// The newest tokens of one member in one project.
///
/// A session takes the cache before it reads its outputs, and drops it after it has stored them. So
/// it sees each token in one place or the other.
#[derive(Default)]
pub struct TokenCache(Mutex<HashMap<String, Slot>>);

impl TokenCache {
    pub fn clear(&self) {
        self.0.lock().clear();
    }

    pub(super) async fn lock(&self, key: String) -> OwnedMutexGuard<Option<Token>> {
        let slot = self.0.lock().entry(key).or_default().clone();
        slot.lock_owned().await
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Member {
    project: Uuid,
    account: Uuid,
}

/// Each cache lives only while some session holds it.
#[derive(Default)]
pub struct TokenCaches(Mutex<HashMap<Member, Weak<TokenCache>>>);

impl TokenCaches {
    pub fn of_member(&self, project: Uuid, account: Uuid) -> Arc<TokenCache> {
        let member = Member { project, account };
        let mut caches = self.0.lock();
        if let Some(cache) = caches.get(&member).and_then(Weak::upgrade) {
            return cache;
        }
        caches.retain(|_, cache| cache.strong_count() > 0);
        let cache = Arc::default();
        caches.insert(member, Arc::downgrade(&cache));
        cache
    }
}
