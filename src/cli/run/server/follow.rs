//! Follows a run on a server, and reports each execution as it is stored.

use std::time::Duration;

use reqwest::Method;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::{
    cli::{remote::Remote, report::Reports},
    model::{Counts, Execution, Page, Run, Uuid, limits},
};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(45);
const LONGEST_INTERVAL: Duration = Duration::from_millis(250);
/// Time for the server to store what it had already sent.
const WAIT_AFTER_CANCEL: Duration = Duration::from_millis(200);

pub struct Follower<'a> {
    remote: &'a Remote,
    reports: &'a mut Reports,
    /// The run as the server last showed it.
    run: Run,
    reported: Counts,
    last_reported_id: Option<Uuid>,
}

impl<'a> Follower<'a> {
    pub fn new(remote: &'a Remote, reports: &'a mut Reports, run: Run) -> Self {
        Self {
            remote,
            reports,
            run,
            reported: Counts::default(),
            last_reported_id: None,
        }
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    /// Returns once the run has ended and all of it is reported. `stop` cancels the run.
    pub async fn follow(&mut self, stop: &CancellationToken) -> anyhow::Result<()> {
        let started = Instant::now();
        let mut has_cancelled = false;
        loop {
            if stop.is_cancelled() && !has_cancelled {
                self.cancel().await?;
                has_cancelled = true;
            }

            // The interval grows with the run, so that a long one uses few credits.
            let interval = (started.elapsed() / 10).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
            let next_poll = Instant::now() + interval;
            self.poll(interval).await?;
            if !self.run.is_running() {
                return Ok(());
            }

            // The server usually waits out the interval itself, but not while it is stopping.
            sleep_until(next_poll).await;
        }
    }

    async fn cancel(&self) -> anyhow::Result<()> {
        let path = format!("/runs/{}/cancel", self.run.id);
        self.remote.call(Method::POST, &path, Vec::new()).await?;
        sleep(WAIT_AFTER_CANCEL).await;
        Ok(())
    }

    /// Reads the run before its executions. If it has ended, the pages then hold all of it.
    async fn poll(&mut self, wait: Duration) -> anyhow::Result<()> {
        let path = format!("/runs/{}?waitMs={}", self.run.id, wait.as_millis());
        self.run = self.remote.get(&path).await?;

        while self.reported.executions < self.run.counts.executions {
            let page = self.next_page().await?;
            for execution in page.items {
                self.report(execution).await?;
            }
            if page.next_cursor.is_none() {
                break;
            }
        }
        self.reports.flush()
    }

    async fn next_page(&self) -> anyhow::Result<Page<Execution>> {
        let mut path = format!("/runs/{}/executions?limit={}", self.run.id, limits::PAGE);
        if let Some(id) = self.last_reported_id {
            path += &format!("&cursor={id}");
        }
        Ok(self.remote.get(&path).await?)
    }

    async fn report(&mut self, mut execution: Execution) -> anyhow::Result<()> {
        let id = execution.header.id;
        if execution.has_failed() && self.reports.shows_bodies() {
            // A page has no bodies. If they cannot be fetched, the report goes without them.
            if let Ok(whole) = self.remote.get(&format!("/executions/{id}")).await {
                execution = whole;
            }
        }

        self.reported.add(&execution);
        self.last_reported_id = Some(id);
        self.reports.add(&execution)
    }
}
