//! Looks after this replica's work in flight, and only while there is some: it fetches the signals
//! of other replicas, and cancels an execution whose caller has lost access.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    time::Duration,
};

use tokio::time::timeout;

use super::signals::Mailbox;
use crate::{
    model::{Result, RunReason},
    service::App,
};

const PAUSE: Duration = Duration::from_millis(200);

pub async fn keep_supervising(app: App) {
    let mut mailbox = Mailbox::default();
    let mut is_failing = false;
    loop {
        let woken = app.live.has_work_for_supervisor.notified();
        if app.live.count() == 0 && app.runs.count() == 0 {
            woken.await;
            continue;
        }
        timeout(PAUSE, woken).await.ok();

        let supervised = supervise(&app, &mut mailbox).await;
        if let Err(error) = &supervised
            && !is_failing
        {
            tracing::error!(
                cause = error.cause(),
                "live executions wait for the database"
            );
        }
        is_failing = supervised.is_err();
    }
}

async fn supervise(app: &App, mailbox: &mut Mailbox) -> Result<()> {
    let executions = app.live.all();

    let mut targets: Vec<_> = executions.iter().map(|live| live.id).collect();
    targets.extend(app.runs.ids());
    if app.store.is_shared() && !targets.is_empty() {
        mailbox.deliver(app, targets).await?;
    }

    // One person's hundreds of streams cost one query.
    let mut answers = BTreeMap::new();
    for live in executions {
        let holds = match answers.entry(live.access.question()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(unknown) => *unknown.insert(live.access.still_holds().await?),
        };
        if !holds {
            live.stop_signal.cancel(RunReason::AccessEnded);
        }
    }
    Ok(())
}
