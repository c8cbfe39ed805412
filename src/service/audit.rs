//! The audit log. An entry is written in the transaction of the change that it records.

use super::{
    App,
    access::{Access, Granted, Own, require_admin},
};
use crate::{
    model::{
        Account, AuditEntry, Caller, Execution, Page, Paging, Result, Thing, Tree, Uuid, Workspace,
    },
    store::{self, Tx},
};

impl Access {
    fn entry(&self, action: &str, target: Uuid, name: &str) -> AuditEntry {
        AuditEntry::new(
            &self.caller.account,
            Some(self.scope.workspace_id),
            action,
            target,
            name,
        )
    }

    pub(super) async fn audit(
        &self,
        tx: &Tx,
        action: &str,
        target: Uuid,
        name: &str,
    ) -> Result<()> {
        store::audit::insert(tx, vec![self.entry(action, target, name)]).await
    }

    /// For a reveal, which does not happen unless its entry is stored.
    pub(super) async fn audit_now(&self, action: &str, targets: &[(Uuid, &str)]) -> Result<()> {
        let tx = self.app.store.begin().await?;
        store::audit::insert(
            &tx,
            targets
                .iter()
                .map(|(id, name)| self.entry(action, *id, name))
                .collect(),
        )
        .await?;
        Ok(tx.commit().await?)
    }

    /// An entry if the execution was under a protected environment.
    pub(super) fn audit_execution(&self, tree: &Tree, execution: &Execution) -> Option<AuditEntry> {
        let (header, environment) = (
            &execution.header,
            tree.protected(execution.header.environments)?,
        );
        Some(self.entry(
            "execution.protected",
            header.id,
            &format!("{} under {}", header.request_name, environment.fields.name),
        ))
    }
}

/// For what concerns an account: one entry in each workspace that it is in, or one of the server's own if in none.
pub(super) async fn of_account(
    tx: &Tx,
    by: &Account,
    about: Uuid,
    action: &str,
    target: Uuid,
    name: &str,
) -> Result<()> {
    let mut workspaces: Vec<_> = store::members::roles(tx, about)
        .await?
        .into_keys()
        .map(Some)
        .collect();
    if workspaces.is_empty() {
        workspaces.push(None);
    }
    store::audit::insert(
        tx,
        workspaces
            .into_iter()
            .map(|id| AuditEntry::new(by, id, action, target, name))
            .collect(),
    )
    .await
}

pub async fn of_workspace(
    workspace: Granted<Thing<Workspace>, Own>,
    paging: Paging,
) -> Result<Page<AuditEntry>> {
    page(&workspace.app, Some(workspace.scope.id), paging).await
}

pub async fn of_server(app: &App, caller: &Caller, paging: Paging) -> Result<Page<AuditEntry>> {
    require_admin(caller)?;
    page(app, None, paging).await
}

async fn page(app: &App, workspace: Option<Uuid>, paging: Paging) -> Result<Page<AuditEntry>> {
    let size = paging.size()?;
    Ok(Page::new(
        store::audit::list(app.store.read(), workspace, paging.cursor, size + 1).await?,
        size,
        |entry| entry.id,
    ))
}
