//! The database as use cases see it: free to read, and written through a proof of access.

use super::recent_reads::RecentReads;
use crate::{
    model::{Result, Uuid},
    store::{self, CommitMark, Db, PoolState, Store, Tx},
};

/// Has no general `begin`. A write in a workspace begins at [`super::Access::begin_edit`] or
/// [`super::Access::begin_own_data`].
pub struct GuardedStore {
    store: Store,
    pub(super) recent: RecentReads,
}

impl GuardedStore {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            recent: RecentReads::default(),
        }
    }

    pub fn read(&self) -> &impl Db {
        self.store.read()
    }

    /// Begins a change that no role in a workspace governs: to accounts and their credentials,
    /// one's own membership, or a workspace that does not exist yet.
    pub async fn begin_outside_workspace(&self) -> Result<Tx> {
        self.begin().await
    }

    /// Begins a change to a membership that the workspace's own group mappings call for. It is
    /// locked as an owner's change would be.
    pub async fn begin_for_group_mappings(&self, workspace: Uuid) -> Result<Tx> {
        let tx = self.begin_in_workspace(workspace).await?;
        store::workspaces::lock_for_change(&tx, workspace).await?;
        Ok(tx)
    }

    /// Begins a change to what replicas tell each other of themselves and their work in flight.
    pub async fn begin_between_replicas(&self) -> Result<Tx> {
        self.store.begin_history().await
    }

    /// The transaction is marked, so that [`RecentReads`] cannot miss one that ends an access.
    pub(super) async fn begin(&self) -> Result<Tx> {
        self.store.begin().await
    }

    pub(super) async fn begin_history(&self) -> Result<Tx> {
        self.store.begin_history().await
    }

    pub(super) async fn begin_in_workspace(&self, workspace: Uuid) -> Result<Tx> {
        self.store.begin_in_workspace(workspace).await
    }

    pub(super) fn commit_mark(&self) -> Option<CommitMark> {
        self.store.commit_mark()
    }

    /// Begins a transaction in which replicas that start together take turns.
    pub async fn begin_at_start(&self) -> Result<Tx> {
        self.store.migrate().await
    }

    /// Whether other processes write to this database too.
    pub fn is_shared(&self) -> bool {
        self.store.is_shared()
    }

    /// Removes what the database's files still hold of values that were overwritten.
    pub async fn wipe_old_values(&self) -> Result<()> {
        self.store.wipe_old_values().await
    }

    /// Fails unless the database takes a write.
    pub async fn probe(&self) -> Result<()> {
        self.store.probe().await
    }

    pub fn pool_state(&self) -> PoolState {
        self.store.pool_state()
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}
