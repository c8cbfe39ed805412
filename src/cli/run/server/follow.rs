//! Follows a run on a server, and reports each execution as it is stored.

use std::{pin::pin, time::Duration};

use reqwest::Method;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    cli::{
        remote::{Remote, RemoteError},
        report::Reports,
        run::interrupt::TIME_FOR_REQUEST_IN_FLIGHT,
    },
    model::{Counts, Execution, Page, Run, Uuid, limits},
};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(15);
const LONGEST_INTERVAL: Duration = Duration::from_millis(250);

/// The run goes on through a dropped connection or a proxy's restart, and so does its report.
const RETRIES: usize = 5;
const PAUSE_BEFORE_RETRY: Duration = Duration::from_secs(1);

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

    /// The run, as far as it is known.
    pub fn into_run(mut self) -> Run {
        // A page can be newer than the last reading of the run.
        if self.reported.executions > self.run.counts.executions {
            self.run.counts = self.reported;
        }
        self.run
    }

    /// Returns once the run has finished and all of it is reported. `stop` cancels the run.
    pub async fn follow(&mut self, stop: &CancellationToken) -> anyhow::Result<()> {
        let remote = self.remote;
        let cancel_path = format!("/runs/{}/cancel", self.run.id);

        let mut polling = pin!(self.poll_until_finished());
        tokio::select! {
            result = &mut polling => return result,
            () = stop.cancelled() => {}
        }

        remote.call(Method::POST, &cancel_path, Vec::new()).await?;
        if let Ok(result) = timeout(TIME_FOR_REQUEST_IN_FLIGHT, &mut polling).await {
            return result;
        }

        let cut_off_path = format!("{cancel_path}?now=true");
        remote.call(Method::POST, &cut_off_path, Vec::new()).await?;
        polling.await
    }

    async fn poll_until_finished(&mut self) -> anyhow::Result<()> {
        let started = Instant::now();
        loop {
            // The interval grows with the run, so that a long one uses few credits.
            let interval = (started.elapsed() / 10).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
            let next_poll = Instant::now() + interval;
            self.poll(interval).await?;
            if self.run.has_finished() {
                return Ok(());
            }

            // The server usually waits out the interval itself, but not while it is stopping.
            sleep_until(next_poll).await;
        }
    }

    /// Reads the run before its executions. If it has finished, the pages then hold all of it.
    async fn poll(&mut self, wait: Duration) -> anyhow::Result<()> {
        let path = format!("/runs/{}?waitMs={}", self.run.id, wait.as_millis());
        self.run = self.get_with_retries(&path).await?;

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
        Ok(self.get_with_retries(&path).await?)
    }

    async fn get_with_retries<T: DeserializeOwned>(&self, path: &str) -> Result<T, RemoteError> {
        for _ in 0..RETRIES {
            match self.remote.get(path).await {
                Err(error) if error.may_pass() => {}
                result => return result,
            }
            sleep(PAUSE_BEFORE_RETRY).await;
        }
        self.remote.get(path).await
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
