//! The database as use cases see it: free to read, and written through a proof of access.

use crate::{
    model::{Result, Uuid},
    store::{Db, PoolState, Store, Tx},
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

    /// Begins a change to what replicas tell each other of themselves and their work in flight.
    pub async fn begin_between_replicas(&self) -> Result<Tx> {
        self.0.begin_history().await
    }

    /// Every transaction of a use case is counted, so that an [`super::AccessWatch`] cannot miss
    /// the one that ends an access.
    pub(super) async fn begin(&self) -> Result<Tx> {
        self.0.begin().await
    }

    pub(super) async fn begin_in_workspace(&self, workspace: Uuid) -> Result<Tx> {
        self.0.begin_in_workspace(workspace).await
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

    /// Fails unless the database takes a write.
    pub async fn probe(&self) -> Result<()> {
        self.0.probe().await
    }

    pub fn pool_state(&self) -> PoolState {
        self.0.pool_state()
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
