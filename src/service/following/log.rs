//! One workspace's change log, in pages or live.

use std::collections::VecDeque;

use super::{BATCH, lookout::Watch};
use crate::{
    model::{Change, NumberedPaging, Page, Result, Thing, Uuid, Workspace},
    service::{
        App,
        access::{Granted, PageQuery, View, visible_page},
    },
    store,
};

/// Oldest first.
pub async fn page(
    workspace: Granted<Thing<Workspace>, View>,
    paging: NumberedPaging,
) -> Result<Page<Change>> {
    let query = PageQuery {
        size: paging.size()?,
        cursor: paging.cursor,
    };
    let db = workspace.app.store.read();
    let read = |cursor: Option<i64>, limit| {
        store::changes::after(db, workspace.scope.id, cursor.unwrap_or(0), limit)
    };
    let is_visible = |change: &Change| workspace.bounds.sees_change(change);
    visible_page(query, read, |change| change.number, is_visible).await
}

/// The entries of a log between two numbers, read a batch at a time.
pub(super) struct Unread {
    pub workspace: Uuid,
    last_given: i64,
    pub last_allowed: i64,
    batch: VecDeque<Change>,
}

impl Unread {
    pub fn after(workspace: Uuid, number: i64) -> Self {
        Self {
            workspace,
            last_given: number,
            last_allowed: number,
            batch: VecDeque::new(),
        }
    }

    /// `None` when there is no more for now.
    pub async fn next(&mut self, app: &App) -> Result<Option<Change>> {
        if self.last_given >= self.last_allowed {
            return Ok(None);
        }
        if self.batch.is_empty() {
            let db = app.store.read();
            let changes = store::changes::after(db, self.workspace, self.last_given, BATCH).await?;
            self.batch = changes.into();
        }

        let change = self.batch.pop_front();
        if let Some(change) = &change {
            self.last_given = change.number;
        }
        Ok(change)
    }
}

pub struct LogFollower {
    app: App,
    watch: Watch,
    unread: Unread,
}

impl LogFollower {
    /// It starts after the entry `cursor`, or else with the first.
    pub fn new(workspace: Granted<Thing<Workspace>, View>, cursor: Option<i64>) -> Result<Self> {
        Ok(Self {
            app: workspace.app.clone(),
            watch: Watch::open(&workspace.app, &workspace.caller)?,
            unread: Unread::after(workspace.scope.id, cursor.unwrap_or(0)),
        })
    }

    /// Waits for the next entry. `None` once the caller's access has ended or the server is
    /// stopping.
    pub async fn next(&mut self) -> Result<Option<Change>> {
        let workspace = self.unread.workspace;
        loop {
            while let Some(change) = self.unread.next(&self.app).await? {
                let Some(bounds) = self.watch.bounds(workspace).await? else {
                    return Ok(None);
                };
                if bounds.sees_change(&change) {
                    return Ok(Some(change));
                }
            }

            let sight = self.watch.next().await.unwrap_or_default();
            let Some(of_workspace) = sight.get(&workspace) else {
                return Ok(None);
            };
            self.unread.last_allowed = of_workspace.last_change;
            // A cursor is past the end of a log that was restored from a backup.
            self.unread.last_given = self.unread.last_given.min(of_workspace.last_change);
        }
    }
}
