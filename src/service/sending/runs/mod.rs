//! Runs on the server. One lives in the replica that started it, and any replica can show or
//! cancel it.
//!
//! ```text
//! start ─ plan ─┬─ driver: executes a request at a time
//!               │    │ steps
//!               └─ writer: stores them in batches, beside the next send
//! ```

mod body;
mod driver;
mod live;
mod plan;
mod start;
mod writer;

use std::time::Duration;

use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout_at};
use utoipa::IntoParams;

pub(in crate::service) use self::live::LiveRuns;
pub use self::{body::NewRun, plan::RunFields, start::start};
use super::{
    history::{self, Listed},
    live::signals,
};
use crate::{
    model::{Caller, Error, Page, Paging, Project, Result, Run, RunReason, Thing, Uuid, require},
    service::{
        App,
        access::{Bounds, Execute, Granted, Guarded, Reach, View, visible_page, within},
    },
    store::{self, Db},
};

const LONGEST_WAIT_MS: u64 = 30_000;
/// The end of a run in another replica shows only in the database, which is read this often.
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// Enough for `hushpost run` to ask again and fetch the last page.
const TIME_FOR_FOLLOWERS: Duration = Duration::from_secs(1);

impl Guarded for Run {
    const NOUN: &str = "run";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::runs::find(app.store.read(), id, &app.runs.ids()).await?;
        let held = found.map(|run| (run.project_id, run));
        within(app, caller, held, Bounds::sees_run).await
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RunQuery {
    /// Holds the answer until the run has `finishedAt`, for up to this many milliseconds.
    #[param(minimum = 0, maximum = 30_000)]
    wait_ms: Option<u64>,
}

pub async fn read(granted: Granted<Run, View>, query: RunQuery) -> Result<Run> {
    let wait_ms = query.wait_ms.unwrap_or(0);
    require!(
        wait_ms <= LONGEST_WAIT_MS,
        "`waitMs` must be at most {LONGEST_WAIT_MS}."
    );
    let deadline = Instant::now() + Duration::from_millis(wait_ms);

    let (mut run, access) = granted.into_parts();
    let app = &access.app;
    while !run.has_finished() && Instant::now() < deadline && !is_about_to_exit(app) {
        let next_poll = deadline.min(Instant::now() + POLL_INTERVAL);
        timeout_at(next_poll, app.runs.wait_for_end(run.id))
            .await
            .ok();
        run = read_again(app, app.store.read(), run.id).await?;
    }
    Ok(run)
}

/// A server that is stopping holds an answer only while it still has runs of its own to end.
fn is_about_to_exit(app: &App) -> bool {
    app.stopping.is_cancelled() && app.runs.is_empty()
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct CancelQuery {
    /// Cuts off the request in flight, which is otherwise finished.
    #[serde(default)]
    now: bool,
}

/// The request in flight is recorded, and no other is sent.
pub async fn cancel(granted: Granted<Run, Execute>, query: CancelQuery) -> Result<Run> {
    if granted.bounds.is_limited() && granted.thing.actor_id != Some(granted.caller.account.id) {
        return Err(Error::Forbidden(
            "Under limits you can cancel only your own runs.".into(),
        ));
    }

    let id = granted.thing.id;

    let tx = granted.begin_own_data().await?;
    store::runs::cancel(&tx, id).await?;
    let run = read_again(&granted.app, &tx, id).await?;
    tx.commit().await?;

    if let Some(live) = granted.app.runs.get(id) {
        live.stop(RunReason::Cancelled);
    }
    if query.now && !run.has_finished() {
        signals::cancel(&granted.app, id).await?;
    }
    Ok(run)
}

/// Ends this replica's runs because the server is stopping. The server should go on listening
/// until this returns, so that clients that follow those runs can read how they ended.
pub async fn stop_all(app: &App) {
    let had_runs = !app.runs.is_empty();
    app.stopping.cancel();
    tracing::info!("stopping: finishing what is in flight");

    if had_runs {
        app.runs.wait_for_all().await;
        sleep(TIME_FOR_FOLLOWERS).await;
    }
}

pub async fn list(project: Granted<Thing<Project>, View>, paging: Paging) -> Result<Page<Run>> {
    let db = project.app.store.read();
    let alive = project.app.runs.ids();
    let read = |cursor, limit| store::runs::list(db, project.scope.id, cursor, limit, &alive);
    let is_visible = |run: &Run| project.bounds.sees_run(run);
    visible_page(paging.try_into()?, read, |run| run.id, is_visible).await
}

pub async fn executions(run: Granted<Run, View>, paging: Paging) -> Result<Page<Listed>> {
    history::of_run(&run, run.thing.id, paging).await
}

async fn read_again(app: &App, db: &impl Db, id: Uuid) -> Result<Run> {
    let found = store::runs::find(db, id, &app.runs.ids()).await?;
    found.ok_or(Error::NotFound(Run::NOUN))
}
