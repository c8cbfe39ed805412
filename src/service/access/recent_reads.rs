//! Keeps the answers to the reads that every call makes, until the database changes.
//!
//! An answer is used only under the [`CommitMark`] that stood before it was read, so an access still
//! ends with the commit that ends it. PostgreSQL has no mark, and is asked each time.

use std::{
    hash::Hash,
    num::NonZero,
    time::{Duration, Instant},
};

use lru::LruCache;
use parking_lot::Mutex;

use super::{GuardedStore, watch::AccessQuestion};
use crate::{
    model::{Caller, Output, Result, StoredCredential, Uuid, is_unexpired},
    store::{
        self, CommitMark,
        credentials::Holder,
        outputs::Owner,
        scopes::{Bin, Located},
    },
};

const MOST_ANSWERS: NonZero<usize> = NonZero::new(256).unwrap();
/// A larger answer is not kept. Using it takes longer than reading it.
const LARGEST_ANSWER: usize = 16 << 10;
/// Only a change that does not go through hushpost, such as one in `sqlite3`, has to wait for this.
const LONGEST_KEPT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct RecentReads {
    /// By the credential's hash.
    holders: Answers<Vec<u8>, Option<Holder>>,
    scopes: Answers<ScopeKey, Option<Located>>,
    outputs: Answers<Owner, Vec<Output>>,
    accesses: Answers<AccessQuestion, Option<StoredCredential>>,
}

#[derive(PartialEq, Eq, Hash)]
struct ScopeKey {
    scope_id: Uuid,
    account_id: Uuid,
}

impl GuardedStore {
    /// The holder of the credential with this hash, unless it has expired.
    pub async fn find_holder(&self, hash: Vec<u8>) -> Result<Option<Holder>> {
        let read = store::credentials::find_holder(self.read(), hash.clone());
        let found = self.recent.holders.get(self, hash, read).await?;
        Ok(found.filter(|holder| is_unexpired(holder.expires_at)))
    }

    /// A scope that is not in the bin.
    pub(super) async fn locate(&self, scope_id: Uuid, caller: &Caller) -> Result<Option<Located>> {
        let account_id = caller.account.id;
        let read = store::scopes::locate(self.read(), scope_id, account_id, Bin::Excluded);
        let key = ScopeKey {
            scope_id,
            account_id,
        };
        self.recent.scopes.get(self, key, read).await
    }

    pub async fn outputs(&self, owner: Owner) -> Result<Vec<Output>> {
        let read = store::outputs::list(self.read(), owner);
        self.recent.outputs.get(self, owner, read).await
    }

    /// `read` gives the caller's credential if the answer to the question is yes.
    pub(super) async fn access_holds(
        &self,
        question: AccessQuestion,
        read: impl Future<Output = Result<Option<StoredCredential>>>,
    ) -> Result<bool> {
        let found = self.recent.accesses.get(self, question, read).await?;
        Ok(found.is_some_and(|credential| is_unexpired(credential.expires_at)))
    }
}

trait Answer: Clone {
    /// That nothing was found is not kept, or a flood of wrong tokens would push out the rest.
    fn is_worth_keeping(&self) -> bool;
}

impl Answer for Option<Holder> {
    fn is_worth_keeping(&self) -> bool {
        self.is_some()
    }
}

impl Answer for Option<StoredCredential> {
    fn is_worth_keeping(&self) -> bool {
        self.is_some()
    }
}

impl Answer for Option<Located> {
    fn is_worth_keeping(&self) -> bool {
        self.as_ref()
            .is_some_and(|located| located.size <= LARGEST_ANSWER)
    }
}

impl Answer for Vec<Output> {
    fn is_worth_keeping(&self) -> bool {
        let size_of_one = |output: &Output| size_of::<Output>() + output.value.0.len();
        self.iter().map(size_of_one).sum::<usize>() <= LARGEST_ANSWER
    }
}

struct Answers<Key, Value>(Mutex<LruCache<Key, Kept<Value>>>);

struct Kept<Value> {
    mark: CommitMark,
    read_at: Instant,
    value: Value,
}

impl<Key: Hash + Eq, Value> Default for Answers<Key, Value> {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MOST_ANSWERS)))
    }
}

impl<Key: Hash + Eq, Value: Answer> Answers<Key, Value> {
    async fn get(
        &self,
        store: &GuardedStore,
        key: Key,
        read: impl Future<Output = Result<Value>>,
    ) -> Result<Value> {
        let Some(mark) = store.commit_mark() else {
            return read.await;
        };
        if let Some(kept) = self.0.lock().get(&key)
            && kept.mark == mark
            && kept.read_at.elapsed() < LONGEST_KEPT
        {
            return Ok(kept.value.clone());
        }

        let read_at = Instant::now();
        let value = read.await?;
        if value.is_worth_keeping() {
            let kept = Kept {
                mark,
                read_at,
                value: value.clone(),
            };
            self.0.lock().put(key, kept);
        }
        Ok(value)
    }
}
