//! The runs that live in this replica. Calls reach them here at once, and not through the database.

use std::{collections::HashMap, future};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::model::Uuid;

#[derive(Default)]
pub struct LiveRuns {
    by_id: Mutex<HashMap<Uuid, LiveRun>>,
}

struct LiveRun {
    /// Tells the driver to start no further request.
    cancel: CancellationToken,
    /// Tells readers that the run's last state is stored.
    ended: CancellationToken,
}

impl LiveRuns {
    pub(super) fn add(&self, id: Uuid, cancel: CancellationToken) {
        let ended = CancellationToken::new();
        self.by_id.lock().insert(id, LiveRun { cancel, ended });
    }

    pub(super) fn remove(&self, id: Uuid) {
        if let Some(run) = self.by_id.lock().remove(&id) {
            run.ended.cancel();
        }
    }

    pub(super) fn cancel(&self, id: Uuid) {
        if let Some(run) = self.by_id.lock().get(&id) {
            run.cancel.cancel();
        }
    }

    /// Never returns for a run that does not live here.
    pub(super) async fn wait_for_end(&self, id: Uuid) {
        let ended = self.by_id.lock().get(&id).map(|run| run.ended.clone());
        match ended {
            Some(ended) => ended.cancelled().await,
            None => future::pending().await,
        }
    }
}
