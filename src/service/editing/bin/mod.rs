//! The bin: deleted scopes and variables, until they are restored or purged.

mod delete;
mod restore;

pub(super) use self::delete::{put_scope, put_variable};
pub use self::{
    delete::{delete_scope, delete_variable},
    restore::{Restored, restore},
};
use super::write::Write;
use crate::{
    model::{
        AuditAction, AuditTarget, BinEntry, BinEntryView, Caller, Error, Page, Paging, Result,
        Thing, Verb, Workspace,
    },
    service::{
        App,
        access::{Access, Bounds, Granted, Guarded, Own, View, visible_page},
    },
    store::{self, Tx, bin::BinOf},
};

/// What was deleted inside a workspace, newest first.
pub async fn of_workspace(
    workspace: Granted<Thing<Workspace>, View>,
    paging: Paging,
) -> Result<Page<BinEntryView>> {
    page(
        &workspace.app,
        BinOf::Workspace(workspace.scope.id),
        &workspace.bounds,
        paging,
    )
    .await
}

/// The deleted workspaces that the caller owns, newest first.
pub async fn of_workspaces(
    app: &App,
    caller: &Caller,
    paging: Paging,
) -> Result<Page<BinEntryView>> {
    let of = if caller.account.admin {
        BinOf::Server
    } else {
        BinOf::Owner(caller.account.id)
    };
    page(app, of, &Bounds::default(), paging).await
}

async fn page(app: &App, of: BinOf, bounds: &Bounds, paging: Paging) -> Result<Page<BinEntryView>> {
    let read = |cursor, limit| store::bin::list(app.store.read(), of, cursor, limit);
    let is_visible = |entry: &BinEntry| bounds.sees_in_bin(entry);
    let page = visible_page(paging.try_into()?, read, |entry| entry.order_id, is_visible).await?;

    let kept_for = app.housekeeper.time_in_bin();
    Ok(page.map(|entry| BinEntryView::new(entry, kept_for)))
}

/// From now on it cannot be restored. Its rows go in the background.
pub async fn purge(granted: Granted<BinEntry, Own>) -> Result<()> {
    let write = Write::begin_in_bin(&granted).await?;
    let entry = read_again(&write.tx, &granted.thing).await?;
    write.discard(&entry).await?;
    audit(&write.tx, &granted, Verb::Purge, &entry).await?;
    write.commit().await?;

    granted.app.housekeeper.wake();
    Ok(())
}

/// Reads an entry now that nobody else can restore or purge it.
async fn read_again(tx: &Tx, entry: &BinEntry) -> Result<BinEntry> {
    let found = store::bin::find(tx, entry.id).await?;
    found.ok_or(Error::NotFound(BinEntry::NOUN))
}

async fn audit<P>(tx: &Tx, access: &Access<P>, verb: Verb, entry: &BinEntry) -> Result<()> {
    let target = AuditTarget {
        place: entry.place.clone(),
        ..AuditTarget::new(entry.id, &entry.name)
    };
    access
        .audit(tx, AuditAction::on(entry.kind, verb), target)
        .await
}
