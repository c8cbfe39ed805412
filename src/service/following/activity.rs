//! All that an open page has to hear of, in any workspace of its user.

use std::collections::VecDeque;

use super::{
    log::Unread,
    lookout::{Sight, Watch},
};
use crate::{
    model::{Caller, Change, Result, Standing, Uuid},
    service::App,
};

pub enum Activity {
    /// All that happens from now on will be told.
    Ready,
    Change(Box<Change>),
    /// A project has a new execution.
    History {
        project_id: Uuid,
    },
    /// A workspace has other pending approvals than before.
    Approvals {
        workspace_id: Uuid,
    },
    /// The caller has another role or other limits somewhere, or another set of workspaces.
    Access,
}

pub struct ActivityFollower {
    app: App,
    watch: Watch,
    /// `None` until the first one.
    last_sight: Option<Sight>,
    /// What the last sight showed, and has not been told yet.
    news: VecDeque<Activity>,
    unread: Vec<Unread>,
}

impl ActivityFollower {
    pub fn new(app: &App, caller: &Caller) -> Result<Self> {
        Ok(Self {
            app: app.clone(),
            watch: Watch::open(app, caller)?,
            last_sight: None,
            news: VecDeque::new(),
            unread: Vec::new(),
        })
    }

    /// Waits for the next thing to tell. `None` once the credential has ended or the server is
    /// stopping.
    pub async fn next(&mut self) -> Result<Option<Activity>> {
        loop {
            if let Some(activity) = self.news.pop_front() {
                return Ok(Some(activity));
            }
            if let Some(change) = self.next_change().await? {
                return Ok(Some(Activity::Change(Box::new(change))));
            }

            let Some(sight) = self.watch.next().await else {
                return Ok(None);
            };
            match self.last_sight.take() {
                Some(last) => self.compare(&last, &sight).await?,
                None => self.news.push_back(Activity::Ready),
            }
            self.last_sight = Some(sight);
        }
    }

    async fn next_change(&mut self) -> Result<Option<Change>> {
        while let Some(unread) = self.unread.last_mut() {
            let Some(change) = unread.next(&self.app).await? else {
                self.unread.pop();
                continue;
            };
            let Some(bounds) = self.watch.bounds(unread.workspace).await? else {
                self.unread.pop();
                continue;
            };
            if bounds.sees_change(&change) {
                return Ok(Some(change));
            }
        }
        Ok(None)
    }

    async fn compare(&mut self, last: &Sight, sight: &Sight) -> Result<()> {
        if !standings(last).eq(standings(sight)) {
            self.news.push_back(Activity::Access);
        }

        for (workspace, now) in sight {
            let Some(before) = last.get(workspace).filter(|before| *before != now) else {
                continue;
            };
            let Some(bounds) = self.watch.bounds(*workspace).await? else {
                continue;
            };

            let mut unread = Unread::after(*workspace, before.last_change);
            unread.last_allowed = now.last_change;
            self.unread.push(unread);

            for (project, newest) in now.newest_executions.iter() {
                if before.newest_executions.get(project) != Some(newest) && bounds.sees(*project) {
                    self.news.push_back(Activity::History {
                        project_id: *project,
                    });
                }
            }
            if before.pending_approvals != now.pending_approvals {
                self.news.push_back(Activity::Approvals {
                    workspace_id: *workspace,
                });
            }
        }
        Ok(())
    }
}

fn standings(sight: &Sight) -> impl Iterator<Item = (Uuid, &Standing)> {
    sight
        .iter()
        .map(|(id, workspace)| (*id, &workspace.standing))
}
