//! The database as use cases see it: free to read, and written through a proof of access.

use crate::{
    model::Result,
    store::{Db, Store, Tx},
};

/// Has no general `begin`. A write in a workspace begins at [`super::Access::begin_edit`] or
/// [`super::Access::begin_own_data`].
pub struct GuardedStore(Store);

impl GuardedStore {
    pub fn new(store: Store) -> Self {
        Self(store)
    }

    pub fn read(&self) -> &impl Db {
        self.0.read()
    }

    /// Begins a change that no role in a workspace governs: to accounts and their credentials,
    /// one's own membership, or a workspace that does not exist yet.
    pub async fn begin_outside_workspace(&self) -> Result<Tx> {
        self.begin().await
    }

    /// Every transaction of a use case is counted, so that an [`super::AccessWatch`] cannot miss
    /// the one that ends an access.
    pub(super) async fn begin(&self) -> Result<Tx> {
        self.0.begin_counted().await
    }

    /// See [`Store::counted_commits`].
    pub(super) fn counted_commits(&self) -> Option<u64> {
        self.0.counted_commits()
    }

    /// Begins a transaction in which replicas that start together take turns.
    pub async fn begin_at_start(&self) -> Result<Tx> {
        self.0.migrate().await
    }

    /// Whether other processes write to this database too.
    pub fn is_shared(&self) -> bool {
        self.0.is_shared()
    }

    /// Removes what the database's files still hold of values that were overwritten.
    pub async fn wipe_old_values(&self) -> Result<()> {
        self.0.wipe_old_values().await
    }

    pub async fn ping(&self) -> Result<()> {
        self.0.ping().await
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
