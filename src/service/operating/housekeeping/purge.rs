//! Removes what an owner has taken out of the bin for good, and what has been there long enough.

use super::Housekeeper;
use crate::{
    model::{BinEntry, Error, Result, Uuid, now},
    store::{self, Tx},
};

impl Housekeeper {
    pub(super) async fn empty_bin(&self) -> Result<()> {
        let tx = self.store.begin().await?;
        store::bin::discard_older_than(&tx, now() - self.time_in_bin()).await?;
        tx.commit().await?;

        while let Some(entry) = store::bin::next_discarded(self.store.read()).await? {
            match self.purge(&entry).await {
                // Another replica has removed the workspace meanwhile, and the entry with it.
                Ok(()) | Err(Error::NotFound(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    async fn purge(&self, entry: &BinEntry) -> Result<()> {
        let db = self.store.read();

        let mut executions = 0;
        for project in store::purge::projects_of(db, entry).await? {
            executions += self.delete_history(project, Uuid::max()).await?;
            self.delete_uploads(project).await?;
        }

        for rows in store::purge::rows_of(entry) {
            while rows.any(db).await? {
                let tx = self.begin_locked(entry.workspace_id).await?;
                rows.delete_batch(&tx).await?;
                tx.commit().await?;
            }
        }

        let tx = self.begin_locked(entry.workspace_id).await?;
        store::purge::remove(&tx, entry).await?;
        tx.commit().await?;

        tracing::info!(id = %entry.id, executions, "purged what was deleted");
        Ok(())
    }

    async fn delete_uploads(&self, project: Uuid) -> Result<()> {
        for upload in store::uploads::list(self.store.read(), project).await? {
            let tx = self.store.begin().await?;
            store::uploads::delete(&tx, upload.id).await?;
            tx.commit().await?;
        }
        Ok(())
    }

    /// Edits and executions can still reach rows in the bin, so a purge takes the locks of both.
    async fn begin_locked(&self, workspace: Uuid) -> Result<Tx> {
        let tx = self.store.begin_in_workspace(workspace).await?;
        store::workspaces::lock_for_change(&tx, workspace).await?;
        store::workspaces::lock_own_data(&tx, workspace).await?;
        Ok(tx)
    }
}
