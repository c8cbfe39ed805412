//! The audit log. An entry is written in the transaction of the change that it records.

use super::{
    App,
    access::{Access, Administrator, Granted, Own},
};
use crate::{
    model::{
        Account, Actor, AuditAction, AuditEntry, AuditTarget, Execution, Kind, Page, Paging,
        Result, Thing, Tree, Uuid, Workspace, limits, new_id,
    },
    store::{self, Db, Tx},
};

impl<P> Access<P> {
    /// Records what the caller did in this workspace.
    ///
    /// A target that names no place is taken to be this access's scope, or something in it.
    pub async fn audit(&self, tx: &Tx, action: AuditAction, mut target: AuditTarget) -> Result<()> {
        if target.place.is_none() {
            target = self.placed(tx, target).await?;
        }
        store::audit::insert(tx, vec![self.audit_entry(action, target)]).await
    }

    /// Gives its place to a target that is this access's scope, or something in it.
    pub async fn placed(&self, db: &impl Db, target: AuditTarget) -> Result<AuditTarget> {
        let mut holders = self.scope_path(db).await?;
        if target.id == Some(self.scope.id) {
            holders.pop();
        }
        Ok(target.within(&holders))
    }

    /// An entry that is not stored yet, with the target's place as given.
    pub fn audit_entry(&self, action: AuditAction, target: AuditTarget) -> AuditEntry {
        let actor = Actor::from(&self.caller.account);
        AuditEntry::new(actor, Some(self.scope.workspace_id), action, target)
    }

    /// The entry for an execution, if it was under a protected environment.
    pub fn audit_execution(&self, tree: &Tree, execution: &Execution) -> Option<AuditEntry> {
        let header = &execution.header;
        let environment = &tree.protected(header.environments)?.fields.name;

        let mut holders = Vec::new();
        if let Some(project) = &tree.project {
            holders.push(&project.fields.name);
        }
        holders.push(environment);

        let name = format!("{} under {environment}", header.request_name);
        let target = AuditTarget::new(header.id, name).within(&holders);
        let entry = self.audit_entry(AuditAction::ExecutionProtected, target);
        Some(entry.with_outcome(execution.outcome))
    }

    /// The names from the project down to this access's scope. The workspace is left out, since
    /// an entry has its id. It works after the scope itself was deleted.
    pub async fn scope_path(&self, db: &impl Db) -> Result<Vec<String>> {
        if self.scope.kind == Kind::Workspace {
            return Ok(Vec::new());
        }
        let mut names = vec![self.scope_name.clone()];

        // A library's parent is what it inherits from, and does not hold it.
        let mut next_folder = self
            .scope_parent
            .filter(|_| self.scope.kind != Kind::Library);
        while let Some(id) = next_folder
            && names.len() <= limits::NESTING
            && let Some(folder) = store::scopes::find(db, id).await?
        {
            names.push(folder.fields.name().to_owned());
            next_folder = folder.fields.links().parent;
        }

        if let Some(id) = self.scope.project_id
            && id != self.scope.id
            && let Some(project) = store::scopes::find(db, id).await?
        {
            names.push(project.fields.name().to_owned());
        }

        names.reverse();
        Ok(names)
    }
}

/// Records what `actor` did to the account `target`, which may be their own.
pub(super) async fn record_on_account(
    tx: &Tx,
    actor: &Account,
    action: AuditAction,
    target: &Account,
) -> Result<()> {
    let named = AuditTarget::new(target.id, &target.name);
    let entry = AuditEntry::new(actor.into(), None, action, named);
    record_for_account(tx, target.id, entry).await
}

/// Records what concerns an account: one entry in each workspace that the account is in, or one of
/// the server's own if it is in none.
pub(super) async fn record_for_account(tx: &Tx, account: Uuid, entry: AuditEntry) -> Result<()> {
    let roles = store::members::roles(tx, account).await?;
    if roles.is_empty() {
        return store::audit::insert(tx, vec![entry]).await;
    }

    let copies = roles.into_keys().map(|workspace| AuditEntry {
        id: new_id(),
        workspace_id: Some(workspace),
        ..entry.clone()
    });
    store::audit::insert(tx, copies.collect()).await
}

pub async fn of_workspace(
    workspace: Granted<Thing<Workspace>, Own>,
    paging: Paging,
) -> Result<Page<AuditEntry>> {
    page(&workspace.app, Some(workspace.scope.id), paging).await
}

/// The entries of every workspace, and the server's own.
pub async fn of_server(app: &App, _: &Administrator, paging: Paging) -> Result<Page<AuditEntry>> {
    page(app, None, paging).await
}

async fn page(app: &App, workspace: Option<Uuid>, paging: Paging) -> Result<Page<AuditEntry>> {
    let size = paging.size()?;
    let entries = store::audit::list(app.store.read(), workspace, paging.cursor, size + 1).await?;
    Ok(Page::new(entries, size, |entry| entry.id))
}
