//! Asks the database what is new, once for all the followers of this replica.
//!
//! It asks on a timer, and only while someone follows. So a write does nothing for its followers,
//! and one on any replica is seen the same way, also through a pooler that drops `LISTEN`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::{Notify, watch},
    time::sleep,
};

use crate::{
    model::{Caller, Error, Result, Role, Scope, Standing, Uuid},
    service::{
        App,
        access::{Bounds, Guarded},
    },
    store::{
        Store,
        activity::{self, NewestExecutions, Standings},
        approvals,
    },
};

const PAUSE: Duration = Duration::from_millis(200);
const STREAMS_PER_ACCOUNT: usize = 100;

/// The workspaces that a follower may see.
pub(super) type Sight = BTreeMap<Uuid, WorkspaceSight>;

#[derive(Clone, PartialEq)]
pub(super) struct WorkspaceSight {
    pub standing: Standing,
    /// The follower may read the log up to here, because the role was read after this.
    pub last_change: i64,
    pub newest_executions: Arc<NewestExecutions>,
    pub pending_approvals: BTreeSet<Uuid>,
}

pub struct Lookout {
    store: Store,
    seats: Mutex<Vec<Arc<Seat>>>,
    new_seat: Notify,
}

struct Seat {
    caller: Caller,
    sight: watch::Sender<Option<Sight>>,
}

/// A follower's end of a seat.
pub(super) struct Watch {
    app: App,
    caller: Caller,
    sight: watch::Receiver<Option<Sight>>,
}

impl Watch {
    pub fn open(app: &App, caller: &Caller) -> Result<Self> {
        Ok(Self {
            app: app.clone(),
            caller: caller.clone(),
            sight: app.lookout.add_seat(caller)?,
        })
    }

    /// Waits for a sight that differs from the last. `None` once the credential has ended or the
    /// server is stopping.
    pub async fn next(&mut self) -> Option<Sight> {
        let changed = self.app.stopping.run_until_cancelled(self.sight.changed());
        changed.await?.ok()?;
        self.sight.borrow_and_update().clone()
    }

    /// What the follower's limits let them see of a workspace now. `None` if their access has ended.
    pub async fn bounds(&self, workspace: Uuid) -> Result<Option<Bounds>> {
        let Some(standing) = self.standing(workspace) else {
            return Ok(None);
        };
        if standing.limits.is_none() {
            return Ok(Some(Bounds::default()));
        }

        let found = Scope::find(&self.app, &self.caller, workspace).await?;
        Ok(found.map(|(_scope, reach)| reach.bounds().clone()))
    }

    /// `None` if the follower may no longer see the workspace, as far as is known.
    fn standing(&self, workspace: Uuid) -> Option<Standing> {
        // The seat is dropped when the credential ends.
        self.sight.has_changed().ok()?;
        let sight = self.sight.borrow();
        Some(sight.as_ref()?.get(&workspace)?.standing.clone())
    }
}

impl Lookout {
    pub fn start(store: Store) -> Arc<Self> {
        let lookout = Arc::new(Self {
            store,
            seats: Mutex::default(),
            new_seat: Notify::new(),
        });
        tokio::spawn(lookout.clone().keep_looking());
        lookout
    }

    fn add_seat(&self, caller: &Caller) -> Result<watch::Receiver<Option<Sight>>> {
        let mut seats = self.seats.lock();
        let is_of_account = |seat: &&Arc<Seat>| {
            seat.caller.account.id == caller.account.id && !seat.sight.is_closed()
        };
        if seats.iter().filter(is_of_account).count() >= STREAMS_PER_ACCOUNT {
            return Err(Error::TooManyStreams(STREAMS_PER_ACCOUNT));
        }

        let (sender, receiver) = watch::channel(None);
        seats.push(Arc::new(Seat {
            caller: caller.clone(),
            sight: sender,
        }));
        self.new_seat.notify_one();
        Ok(receiver)
    }

    async fn keep_looking(self: Arc<Self>) {
        let mut is_failing = false;
        loop {
            let seats = self.taken_seats();
            if seats.is_empty() {
                self.new_seat.notified().await;
                continue;
            }

            let looked = self.look(seats).await;
            if let Err(error) = &looked
                && !is_failing
            {
                tracing::error!(cause = error.cause(), "live changes wait for the database");
            }
            is_failing = looked.is_err();
            sleep(PAUSE).await;
        }
    }

    fn taken_seats(&self) -> Vec<Arc<Seat>> {
        let mut seats = self.seats.lock();
        seats.retain(|seat| !seat.sight.is_closed());
        seats.clone()
    }

    async fn look(&self, seats: Vec<Arc<Seat>>) -> Result<()> {
        let db = self.store.read();
        let last_changes = activity::last_changes(db).await?;

        let credentials = seats.iter().map(|seat| seat.caller.credential_id).collect();
        let mut standings = activity::standings(db, credentials).await?;
        for seat in seats.iter().filter(|seat| seat.caller.account.admin) {
            if let Some(of_administrator) = standings.get_mut(&seat.caller.credential_id) {
                *of_administrator = last_changes
                    .keys()
                    .map(|id| (*id, Role::Owner.into()))
                    .collect();
            }
        }

        let followed: BTreeSet<Uuid> = standings
            .values()
            .flat_map(Standings::keys)
            .copied()
            .collect();
        let newest_executions = activity::newest_executions(db, followed).await?;
        let pending_approvals = approvals::pending_ids(db).await?;

        for seat in &seats {
            let Some(standings) = standings.get(&seat.caller.credential_id) else {
                // Dropping a seat ends its follower's stream.
                self.seats.lock().retain(|other| !Arc::ptr_eq(other, seat));
                continue;
            };

            let mut sight = Sight::new();
            for (workspace, standing) in standings {
                if let Some(last_change) = last_changes.get(workspace) {
                    let of_workspace = WorkspaceSight {
                        standing: standing.clone(),
                        pending_approvals: pending_approvals
                            .get(workspace)
                            .cloned()
                            .unwrap_or_default(),
                        last_change: *last_change,
                        newest_executions: newest_executions
                            .get(workspace)
                            .cloned()
                            .unwrap_or_default(),
                    };
                    sight.insert(*workspace, of_workspace);
                }
            }
            seat.show(sight);
        }
        Ok(())
    }
}

impl Seat {
    /// Wakes the follower only if something is new.
    fn show(&self, sight: Sight) {
        if self.sight.borrow().as_ref() != Some(&sight) {
            self.sight.send_replace(Some(sight));
        }
    }
}
